import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { DevWorkspace, DevWorkspaceRouting } from '@evenkeel/devworkspace-api';
import { type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import { Namespace } from '@evenkeel/runtime';
import { eventually, kubectl, type Spawned, spawnManager, spawnNode } from '../support';

const DIST = join(__dirname, '../../packages/operator/dist');
const metadata = { name: 'traced', namespace: 'default' };
const received: { path: string; type: string; body: Buffer }[] = [];
const collector = createServer(async (request, response) => {
  received.push({ path: request.url, type: request.headers['content-type'], body: await buffer(request) });
  response.end();
});

let cluster: LocalCluster;
let manager: Spawned;

/** With so long a delay, only the flush at the end sends anything. */
function run(variables = {}) {
  received.length = 0;
  const env = {
    KUBECONFIG: cluster.kubeconfigPath,
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${(collector.address() as AddressInfo).port}`,
    OTEL_BSP_SCHEDULE_DELAY: '600000',
    ...variables,
  };
  manager = spawnManager(['run', '--controllers=workspace', '--log-level=debug'], { env });
}

const attribute = ({ attributes }, name: string) =>
  attributes.find(({ key }) => key === name)?.value.stringValue;

beforeAll(async () => {
  await once(collector.listen(0, '127.0.0.1'), 'listening');
  cluster = await startLocalCluster({ node: true });
  const crds = spawnManager(['manifests', '--only=crds']);
  await crds.exited;
  await kubectl(cluster.kubeconfigPath, ['apply', '--server-side', '-f', '-'], crds.stdout());
  await cluster.client.create(Namespace.manifest({ metadata: { name: 'devworkspace-controller' } }));
}, 600_000);

afterAll(async () => {
  await manager?.stop('SIGKILL');
  await cluster?.stop();
  collector.close();
});

test('one search finds a workspace from its creation to Running, and links join its reconciles', async () => {
  run({ OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json', OTEL_SERVICE_NAME: 'renamed' });
  const components = [{ name: 'tools', container: { image: 'tools:1' } }];
  const attributes = { 'controller.devfile.io/storage-type': 'ephemeral' };
  const spec = { started: true, routingClass: 'cluster', template: { attributes, components } };
  const workspace = await eventually(() => cluster.client.apply(DevWorkspace.manifest({ metadata, spec })));
  await eventually(async () =>
    expect((await cluster.client.get(DevWorkspace, metadata)).status?.phase).toBe('Running'),
  );
  expect(await manager.stop()).toEqual({ code: 0, signal: null });

  const batches = received.flatMap(({ body }) => JSON.parse(body.toString()).resourceSpans);
  expect(attribute(batches[0].resource, 'service.name')).toBe('renamed');
  const spans = batches.flatMap(({ scopeSpans }) => scopeSpans).flatMap((scope) => scope.spans);
  const found = spans.filter((span) => attribute(span, 'evenkeel.owner.uid') === workspace.metadata.uid);
  const thatSent = (request: RegExp) =>
    found.filter(({ spanId }) =>
      spans.some((span) => span.parentSpanId === spanId && request.test(span.name)),
    );
  const linksTo = (span, others) =>
    span.links.some((link) => others.some(({ spanId }) => spanId === link.spanId));

  const routings = found.filter(
    (span) => attribute(span, 'evenkeel.object.kind') === DevWorkspaceRouting.kind,
  );
  expect(routings.some((span) => linksTo(span, thatSent(/^P.*\/devworkspaceroutings/)))).toBe(true);
  // Kubernetes' own controller stands between these two.
  expect(found.some((span) => linksTo(span, thatSent(/^P.*\/deployments/)))).toBe(true);
  expect(manager.log().map(({ trace_id }) => trace_id)).toEqual(
    expect.arrayContaining(found.map(({ traceId }) => traceId)),
  );
  expect(await kubectl(cluster.kubeconfigPath, ['get', 'dw,dwr,deploy', '-o=json'])).not.toMatch(
    new RegExp(found.map(({ traceId }) => traceId).join('|')),
  );
});

test('by default it sends protobuf', async () => {
  run();
  await manager.waitFor(/"message":"Reconciled".*"name":"traced"/);
  await manager.stop();
  expect(received).toMatchObject([{ path: '/v1/traces', type: 'application/x-protobuf' }]);
  expect(received[0].body.includes('reconcile ')).toBe(true);
});

test('with no variables, no SDK is loaded', async () => {
  const traceExport = join(DIST, 'run/trace-export.js');
  const script = `require(${JSON.stringify(join(DIST, 'index.js'))});
    require(${JSON.stringify(traceExport)}).startTraceExport({ name: 'a' }, {})
      .then(() => console.log(Object.keys(require.cache).join('\\n')))`;
  const program = spawnNode(['-e', script]);
  await program.exited;
  expect(program.stdout()).toContain('trace-export.js');
  // prom-client brings the API along.
  expect(program.stdout()).not.toMatch(/@opentelemetry\/(?!api\/)/);
});
