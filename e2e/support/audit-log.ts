import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Has an API server record what the default account of `leastPrivilege` writes, reviews and Leases aside. */
export function auditLog() {
  const folder = mkdtempSync(join(tmpdir(), 'evenkeel-audit-'));
  const flags = {
    'audit-policy-file': join(folder, 'policy.json'),
    'audit-log-path': join(folder, 'audit.log'),
  };
  const rules = [
    { level: 'None', resources: [{ group: 'authorization.k8s.io' }, { group: 'coordination.k8s.io' }] },
    {
      level: 'Metadata',
      users: ['system:serviceaccount:default:manager'],
      verbs: ['create', 'update', 'patch', 'delete'],
    },
  ];
  const policy = { apiVersion: 'audit.k8s.io/v1', kind: 'Policy', omitStages: ['RequestReceived'], rules };
  writeFileSync(flags['audit-policy-file'], JSON.stringify(policy));

  const writes = () =>
    readFileSync(flags['audit-log-path'], 'utf8')
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line))
      .map(({ verb, objectRef: { resource, namespace, name }, responseStatus }) => ({
        verb,
        target: `${resource} ${namespace}/${name}`,
        code: responseStatus?.code,
      }));
  return { flags, writes, remove: () => rmSync(folder, { recursive: true }) };
}
