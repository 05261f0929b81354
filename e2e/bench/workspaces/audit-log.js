const { closeSync, fstatSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');

const WRITES = ['create', 'update', 'patch', 'delete', 'deletecollection'];

/** One user's requests, as the API server recorded them. Watches and Leases are left out. */
class AuditLog {
  constructor(user) {
    this.folder = mkdtempSync(join(tmpdir(), 'evenkeel-bench-'));
    const [policy, log] = [join(this.folder, 'policy.json'), join(this.folder, 'audit.log')];
    const rules = [
      { level: 'None', verbs: ['watch'] },
      { level: 'None', resources: [{ group: 'coordination.k8s.io' }] },
      { level: 'Metadata', users: [user] },
    ];
    const omitStages = ['RequestReceived'];
    writeFileSync(
      policy,
      JSON.stringify({ apiVersion: 'audit.k8s.io/v1', kind: 'Policy', omitStages, rules }),
    );
    this.flags = { 'audit-policy-file': policy, 'audit-log-path': log, 'audit-log-maxsize': 10_000 };
    this.file = openSync(log, 'a+', 0o600);
    this.offset = 0;
  }

  /** The requests since the last call. */
  take() {
    const bytes = Buffer.alloc(fstatSync(this.file).size - this.offset);
    readSync(this.file, bytes, { position: this.offset });
    const whole = bytes.subarray(0, bytes.lastIndexOf('\n') + 1);
    this.offset += whole.length;
    return whole.toString().split('\n').slice(0, -1).map(requestOf);
  }

  remove() {
    closeSync(this.file);
    rmSync(this.folder, { recursive: true });
  }
}

function requestOf(line) {
  const { verb, objectRef, requestURI, responseStatus, requestReceivedTimestamp, stageTimestamp } =
    JSON.parse(line);
  const resource = objectRef
    ? [objectRef.resource, objectRef.subresource].filter(Boolean).join('/')
    : requestURI;
  const at = Date.parse(requestReceivedTimestamp);
  return {
    // Only server-side apply can force.
    what: `${requestURI.includes('force=') ? 'apply' : verb} ${resource}`,
    isWrite: WRITES.includes(verb),
    isConflict: responseStatus.code === 409,
    at,
    ms: Date.parse(stageTimestamp) - at,
  };
}

module.exports = { AuditLog };
