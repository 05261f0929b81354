import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'yaml';
import { version } from '../../apps/manager/package.json';
import { choices } from '../../apps/manager/src/chart/model';
import { runProgram } from '../../apps/manager/src/command-line/program';
import { freePort } from '../../packages/local-cluster/src/control-plane/free-port';
import { CHART, ensureTool, eventually, helm, objectsIn, renderChart, request } from '../support';

const folder = mkdtempSync(join(tmpdir(), 'evenkeel-chart-'));
beforeAll(() => Promise.all([ensureTool('helm'), ensureTool('prometheus')]), 600_000);
afterAll(() => rmSync(folder, { recursive: true }));

function file(name: string, content: object) {
  writeFileSync(join(folder, name), JSON.stringify(content));
  return join(folder, name);
}

async function manifests(flags: string[]) {
  let printed = '';
  const output = { write: (text: string) => (printed += text) };
  const code = await runProgram(['manifests', ...flags], { env: {}, stdout: output, stderr: output });
  if (code !== 0) throw new Error(printed.replace('evenkeel: ', '').trim());
  return objectsIn(printed);
}

/** By name, and without what is Helm's own business: the namespace, the hook, and what keeps CRDs whole. */
function comparable(objects) {
  const entries = objects
    .filter(({ kind, metadata }) => kind !== 'Namespace' && !metadata.annotations?.['helm.sh/hook'])
    .filter(({ metadata }) => !metadata.name.startsWith('keep-fields.'))
    .map((object) => {
      if (['CustomResourceDefinition', 'ServiceAccount'].includes(object.kind))
        delete object.metadata.annotations;
      const config = object.spec?.template?.spec.containers[0].env[0];
      if (config) config.value = JSON.parse(config.value);
      return [`${object.kind} ${object.metadata.namespace}/${object.metadata.name}`, object];
    });
  expect(entries.length).toBeGreaterThan(4);
  return Object.fromEntries(entries);
}

describe('the chart and `evenkeel manifests` agree', () => {
  test.each(choices().map(String))('on %s, or on refusing it', async (names) => {
    const [rendered, printed] = await Promise.allSettled([
      renderChart({ controllers: names.split(',').reverse(), crds: { install: false } }),
      Promise.all(
        ['rbac', 'workload'].map((part) =>
          manifests([`--controllers=${names}`, '--namespace=ops', `--only=${part}`]),
        ),
      ),
    ]);
    if (printed.status === 'rejected') expect(rendered.reason.message).toContain(printed.reason.message);
    else expect(comparable(rendered.value)).toEqual(comparable(printed.value.flat()));
  });

  const config = {
    logLevel: 'debug',
    workspace: { schedulingGrace: '1m30s', images: { cleanupJob: 'example.test/$(tidy)' } },
    webhookConfig: { tlsSecret: 'ours' },
  };
  const digest = `sha256:${'a'.repeat(64)}`;

  test.each([
    ['the defaults', {}, []],
    ['the installer', { controllers: ['workspace', 'installer'] }, ['--controllers=workspace,installer']],
    ['some namespaces', { watchNamespaces: ['007', 'default', 'on'] }, ['--watch-namespaces=007,default,on']],
    [
      'shards',
      { shards: 16, replicas: 4, leaderElectionId: 'own', metrics: { secure: false } },
      ['--shards=16', '--replicas=4', '--leader-election-id=own', '--metrics-secure=false'],
    ],
    [
      'images',
      { image: { repository: 'example.test:5000/ek', tag: '1.0', digest }, imagePullSecrets: ['a', 'b'] },
      [`--image=example.test:5000/ek:1.0@${digest}`, '--image-pull-secrets=a,b'],
    ],
    [
      'a config',
      { config, helperImages: { projectClone: 'clone:2' } },
      ['--project-clone-image=clone:2', '--config', file('config.json', config)],
    ],
  ])('on %s', async (_, values, flags) => {
    const rendered = await renderChart(values, { name: 'blue', namespace: 'on' });
    const printed = await manifests(['--manager-account=blue', '--namespace=on', ...flags]);
    expect(comparable(rendered)).toEqual(comparable(printed));
  });

  test('on the identity that che-operator looks for', async () => {
    const managerAccount = 'devworkspace-controller-serviceaccount';
    const rendered = comparable(await renderChart({ managerAccount }, { name: 'evenkeel', namespace: 'on' }));
    expect(rendered).toEqual(
      comparable(await manifests([`--manager-account=${managerAccount}`, '--namespace=on'])),
    );
    expect(rendered['Deployment on/evenkeel'].spec.template).toMatchObject({
      metadata: {
        labels: {
          'app.kubernetes.io/name': 'devworkspace-controller',
          'app.kubernetes.io/part-of': 'devworkspace-operator',
        },
      },
      spec: { serviceAccountName: managerAccount },
    });
  });
});

test('the chart, the Containerfile and the package have one version', () => {
  expect(parse(readFileSync(join(CHART, 'Chart.yaml'), 'utf8'))).toMatchObject({
    version,
    appVersion: version,
  });
  expect(readFileSync(join(CHART, '../Containerfile'), 'utf8')).toContain(`ARG VERSION=${version}\n`);
});

test('a chart that was not built says how to build it', async () => {
  const bare = join(folder, 'bare');
  cpSync(CHART, bare, { recursive: true, filter: (path) => !/(generated|values\.schema\.json)$/.test(path) });
  await expect(helm(join(folder, 'none'), ['template', bare])).rejects.toThrow('run `npx pnpm build`');
});

test("placement reaches the manager and the hook, and a pod's labels cannot break the selector", async () => {
  const placement = { nodeSelector: { pool: 'infra' }, tolerations: [{ operator: 'Exists' }] };
  const podLabels = { team: 'a', 'app.kubernetes.io/name': 'other' };
  const extra = {
    extraEnv: [{ name: 'A', value: 'b' }],
    extraRules: [{ nonResourceURLs: ['/x'], verbs: ['get'] }],
  };
  const objects = await renderChart({ ...placement, ...extra, podLabels });
  const find = (wanted: string) => objects.find(({ kind }) => kind === wanted);
  for (const kind of ['Deployment', 'Job']) expect(find(kind).spec.template.spec).toMatchObject(placement);
  const { selector, template } = find('Deployment').spec;
  expect(template.metadata.labels).toEqual({ ...selector.matchLabels, team: 'a' });
  expect(template.spec.containers[0].env).toContainEqual(extra.extraEnv[0]);
  expect(objects.flatMap(({ rules = [] }) => rules)).toContainEqual(extra.extraRules[0]);
});

test.each([
  [{ replica: 3 }, "'replica' not allowed"],
  [{ controllers: ['nothing'] }, '/controllers/0'],
  [{ shards: 257 }, '/shards'],
  [{ image: { tag: 1.0 } }, '/image/tag'],
  [{ watchNamespaces: ['A'] }, '/watchNamespaces/0'],
  [{ config: { workspace: { wrokers: 2 } } }, "'wrokers' not allowed"],
  [{ config: { leaseDuration: 'soon' } }, '/config/leaseDuration'],
  [{ config: { controllers: ['workspace'] } }, "'controllers' not allowed"],
])('the schema refuses %j', async (values, cause) => {
  await expect(renderChart(values)).rejects.toThrow(cause);
});

/** It does not start if a rule is wrong. */
async function loadedByPrometheus(rules: object[]) {
  const config = file('prometheus.json', {
    rule_files: [file('rules.json', { groups: [{ name: 'all', rules }] })],
  });
  const address = `127.0.0.1:${await freePort()}`;
  const args = [`--config.file=${config}`, `--web.listen-address=${address}`];
  const server = spawn(await ensureTool('prometheus'), args, { cwd: folder });
  const closed = once(server, 'close');
  let log = '';
  server.stderr.on('data', (text) => (log += text));
  try {
    await eventually(() => expect(log).toContain('Server is ready'));
    return JSON.parse((await request(`http://${address}/api/v1/rules`)).body).data.groups[0].rules;
  } finally {
    server.kill();
    await closed;
  }
}

describe('monitoring', () => {
  const enabled = { enabled: true };
  const values = { serviceMonitor: enabled, alerts: enabled, dashboard: enabled };

  test('passes helm lint', async () => {
    const { stdout } = await helm(join(folder, 'none'), ['lint', '--strict', CHART], values);
    expect(stdout).toContain('0 chart(s) failed');
  });

  test('Prometheus accepts every query, and each is for a job that a ServiceMonitor makes', async () => {
    const objects = await renderChart(values);
    const ofKind = (wanted: string) => objects.filter(({ kind }) => kind === wanted);
    const [{ rules: alerts }] = ofKind('PrometheusRule')[0].spec.groups;
    const { panels } = JSON.parse(ofKind('ConfigMap')[0].data['evenkeel.json']);
    const graphs = panels.map(({ id, targets: [{ expr }] }) => ({
      record: `panel${id}`,
      expr: expr.replace('$__rate_interval', '1m'),
    }));
    const rules = [...alerts, ...graphs];
    expect(await loadedByPrometheus(rules)).toHaveLength(rules.length);
    const jobs = ofKind('ServiceMonitor').map(({ spec }) => spec.endpoints[0].relabelings[0].replacement);
    expect(new Set(rules.map(({ expr }) => /job="(.*?)"/.exec(expr)?.[1]))).toEqual(new Set(jobs));
  });
});
