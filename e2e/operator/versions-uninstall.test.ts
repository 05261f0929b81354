import { join } from 'node:path';
import { type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import { CustomResourceDefinition, declareKind, Deployment } from '@evenkeel/runtime';
import { eventually } from '../support';
import { InstalledOperator, type Replica } from './installed-operator';

const MAIN = join(__dirname, 'program/versions.js');
const own = { name: 'site-operator', namespace: 'site-operator' };
const [V1, V2] = ['v1', 'v2'].map((version) => declareKind({ group: 'example.test', version, kind: 'Site' }));
const metadata = { name: 'blog', namespace: 'default' };

let cluster: LocalCluster;
let installed: InstalledOperator;
let replica: Replica;

const crd = () => cluster.client.get(CustomResourceDefinition, { name: 'sites.example.test' });

beforeAll(async () => {
  cluster = await startLocalCluster();
  installed = new InstalledOperator(cluster, own);
}, 600_000);

afterAll(async () => {
  await installed?.stop();
  await cluster?.stop();
});

test('with no pod to hold v2 back, a new one becomes ready before it can list', async () => {
  await installed.apply(MAIN, '--release=v1');
  const first = await installed.admit(await installed.start(MAIN));
  await cluster.client.apply(V1.manifest({ metadata, spec: { title: 'Hello' } }));
  await installed.retire(first, 'SIGKILL');
  await installed.apply(MAIN, '--release=both');
  await eventually(() => expect(cluster.client.get(V2, metadata)).rejects.toThrow('conversion webhook'));
  replica = await installed.admit(await installed.start(MAIN));
  await eventually(async () =>
    expect((await cluster.client.get(V2, metadata)).status).toEqual({ seen: 'Hello in example.test/v2' }),
  );
});

test('uninstall leaves objects that can be read and applied with no operator', async () => {
  const removal = installed.command(MAIN, 'uninstall', '--yes');
  // What the Deployment's controller would do.
  await eventually(
    async () => expect((await cluster.client.get(Deployment, own))?.spec.replicas ?? 0).toBe(0),
    { intervalMs: 10 },
  );
  await installed.retire(replica, 'SIGKILL');
  expect(await removal).toMatchObject({ code: 0, stderr: '' });
  expect(await crd()).toMatchObject({
    spec: { conversion: { strategy: 'None' }, versions: [{ name: 'v2' }] },
    status: { storedVersions: ['v2'] },
  });
  const blog = await cluster.client.apply(V2.manifest({ metadata, spec: { page: { heading: 'Alone' } } }));
  expect(blog.spec.page).toEqual({ heading: 'Alone', style: 'plain' });
  expect(blog.metadata.finalizers).toBeUndefined();
});

test('the next installation serves v1 again', async () => {
  await installed.apply(MAIN, '--release=both');
  await installed.admit(await installed.start(MAIN));
  await eventually(async () => expect((await cluster.client.get(V1, metadata)).spec.title).toBe('Alone'));
});
