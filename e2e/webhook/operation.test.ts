import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { connect } from 'node:tls';
import { DevWorkspace, DevWorkspaceOperatorConfig } from '@evenkeel/devworkspace-api';
import { GLOBAL_CONFIG_NAME } from '@evenkeel/devworkspace-api/internal';
import {
  CustomResourceDefinition,
  Deployment,
  Event,
  findCondition,
  InvalidError,
  MutatingWebhookConfiguration,
  Node,
  Pod,
  Secret,
} from '@evenkeel/runtime';
import { eventually, spawnManager } from '../support';
import { install, NAMESPACE as namespace, TLS_SECRET } from './installation';

const server = { namespace, name: 'devworkspace-webhook-server' };
const global = { namespace, name: GLOBAL_CONFIG_NAME };
let setUp, client;

beforeAll(async () => {
  const node = ['one', 'two', 'three'].map((name) => ({ name }));
  setUp = await install({ clusterOptions: { node }, options: { certificateLifetime: '30s' } });
  ({ client } = setUp.cluster);
}, 600_000);
afterAll(() => setUp?.stop());

const configure = (webhook) =>
  client.apply(DevWorkspaceOperatorConfig.manifest({ metadata: global, config: { webhook } }));
const condition = async () =>
  findCondition(await client.get(DevWorkspaceOperatorConfig, global), 'WebhookServerReady');
const readyPods = async () =>
  (await client.list(Pod, { namespace })).filter(
    (pod) => !pod.metadata.deletionTimestamp && findCondition(pod, 'Ready')?.status === 'True',
  );
const nodesInUse = async () => (await readyPods()).map(({ spec }) => spec.nodeName).sort();

/** The API server keeps its connections. This makes a new one, as another API server would. */
async function handshake() {
  const { webhooks } = await client.get(MutatingWebhookConfiguration, { name: 'controller.devfile.io' });
  const socket = connect({
    host: '127.0.0.1',
    port: setUp.port,
    ca: atob(webhooks[0].clientConfig.caBundle),
  });
  await once(socket, 'secureConnect');
  return socket;
}

const uninstall = async (...flags) => {
  const run = spawnManager(['uninstall', '--kubeconfig', setUp.cluster.kubeconfigPath, ...flags]);
  return { ...(await run.exited), output: run.stdout() + run.stderr() };
};

it('spreads two replicas over nodes, and goes to four and back without a restart or a roll', async () => {
  await eventually(async () => expect(new Set(await nodesInUse()).size).toBe(2));
  const { spec } = await client.get(Deployment, server);
  await configure({ replicas: 4 });
  await eventually(async () => expect(await readyPods()).toHaveLength(4));
  await client.delete(DevWorkspaceOperatorConfig, global);
  await eventually(async () => expect(await readyPods()).toHaveLength(2));
  expect((await client.get(Deployment, server)).spec).toEqual(spec);
});

it('lets a single replica be evicted', async () => {
  await configure({ replicas: 1 });
  await eventually(async () => {
    const [pod, ...others] = await readyPods();
    expect(others).toEqual([]);
    expect(await client.evict(pod, { dryRun: true })).toBe(true);
  });
});

it('moves to the selected node, reports a pod that cannot go there, and runs it once it is tolerated', async () => {
  const nodeSelector = { pool: 'infra' };
  await client.patch(Node, { name: 'three' }, { metadata: { labels: nodeSelector } });
  await configure({ replicas: 2, nodeSelector });
  await eventually(async () => expect(await nodesInUse()).toEqual(['three', 'three']));

  const taint = { key: 'key1', value: 'value1', effect: 'NoSchedule' };
  await client.patch(Node, { name: 'three' }, { spec: { taints: [taint] } });
  const { metadata } = await configure({ replicas: 3, nodeSelector });
  await eventually(async () =>
    expect(await condition()).toMatchObject({
      reason: 'Unschedulable',
      message: expect.stringContaining('untolerated taint'),
    }),
  );
  const fields = { 'involvedObject.uid': metadata.uid, reason: 'Unschedulable' };
  await eventually(async () => expect(await client.list(Event, { namespace, fields })).not.toEqual([]));

  await configure({ replicas: 3, nodeSelector, tolerations: [taint] });
  await eventually(async () =>
    expect([await nodesInUse(), (await condition()).status]).toEqual([['three', 'three', 'three'], 'True']),
  );
});

it.each([
  [{ nodeSelector: { pool: 'not a label' } }, 'not a label'],
  [{ tolerations: [{ operator: 'Perhaps' }] }, 'operator'],
  [{ tolerations: [{ kee: 'typo' }] }, 'kee'],
])('keeps the last good Deployment when the settings are %j', async (webhook, cause) => {
  const { spec } = await client.get(Deployment, server);
  await configure({ replicas: 2, ...webhook });
  await eventually(async () =>
    expect(await condition()).toMatchObject({
      reason: 'InvalidSettings',
      message: expect.stringContaining(cause),
    }),
  );
  expect((await client.get(Deployment, server)).spec).toEqual(spec);
});

it.each([0, -1])('has a CRD that refuses %i replicas', async (replicas) => {
  await expect(configure({ replicas })).rejects.toThrow(InvalidError);
});

it('rotates its certificate under a stream of requests with none failing, and drops a slow client meanwhile', async () => {
  const slow = await handshake();
  slow.write(
    'POST /mutate HTTP/1.1\r\nhost: x\r\ncontent-type: application/json\r\ncontent-length: 100\r\n\r\n{',
  );
  const slowAnswer = text(slow);

  const served = new Set();
  for (let roundsAfter = 0; roundsAfter < 20; roundsAfter += Number(served.size > 1)) {
    await setUp.probe();
    const socket = await handshake();
    served.add(socket.getPeerCertificate().fingerprint256);
    socket.destroy();
  }
  expect(await slowAnswer).toContain('408 Request Timeout');
});

it('recovers from a deleted Secret', async () => {
  await client.delete(Secret, TLS_SECRET);
  await eventually(async () => expect(await client.get(Secret, TLS_SECRET)).toBeDefined());
  await eventually(setUp.probe);
});

it('stays for a restricted workspace, with a certificate that needs no manager', async () => {
  const annotations = { 'controller.devfile.io/restricted-access': 'true' };
  await eventually(() =>
    client.create(
      DevWorkspace.manifest({
        metadata: { namespace: 'default', name: 'precious', annotations },
        spec: { started: false },
      }),
    ),
  );
  await setUp.manager.stop();
  expect(await uninstall('--keep-workspaces', '--yes')).toMatchObject({
    code: 0,
    output: expect.stringContaining('The webhook server stays'),
  });
  await eventually(async () => {
    const socket = await handshake();
    const { valid_to: expiry } = socket.getPeerCertificate();
    socket.destroy();
    expect(expiry).toContain('9999');
  });
  await eventually(setUp.probe);
});

it('uninstalls only when told to, and only without workspaces', async () => {
  expect(await uninstall('--yes')).toMatchObject({
    code: 1,
    output: expect.stringMatching(/^evenkeel: workspaces still exist .*--delete-workspaces.*\n$/),
  });
  expect(await uninstall('--delete-workspaces')).toMatchObject({
    code: 0,
    output: expect.stringMatching(/DevWorkspace default\/precious.*Nothing was changed/s),
  });
  expect(await client.list(DevWorkspace)).toHaveLength(1);

  expect(await uninstall('--delete-workspaces', '--yes')).toMatchObject({ code: 0 });
  await setUp.server.stop();
  expect([await client.list(MutatingWebhookConfiguration), await client.list(Pod, { namespace })]).toEqual([
    [],
    [],
  ]);
  await setUp.probe();
  expect((await uninstall()).output).toBe('There is nothing to remove.\n');

  expect(await uninstall('--delete-crds', '--yes')).toMatchObject({ code: 0 });
  expect(await client.list(CustomResourceDefinition)).toEqual([]);
});
