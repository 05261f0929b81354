import { join } from 'node:path';
import { type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import { declareKind, Deployment, Namespace } from '@evenkeel/runtime';
import { eventually, kubectl } from '../support';
import { InstalledOperator } from './installed-operator';

// No replica runs here, as after an outage. The Sites have the finalizer that one would have given them.
const MAIN = join(__dirname, 'program/main.js');
const FINALIZER = 'example.test/dns';
const own = { name: 'site-operator', namespace: 'site-operator' };
const Site = declareKind({ group: 'example.test', version: 'v1', kind: 'Site' });
const site = (namespace: string, name: string) =>
  Site.manifest({ metadata: { name, namespace, finalizers: [FINALIZER] }, spec: { title: 'Hello' } });
const [blog, shop, doomed] = [site('red', 'blog'), site('blue', 'shop'), site('red', 'doomed')];

let cluster: LocalCluster;
let installed: InstalledOperator;

const uninstall = (...flags: string[]) => installed.command(MAIN, 'uninstall', '--yes', ...flags);
const finalizersOf = async (one) => (await cluster.client.get(Site, one)).metadata.finalizers;
const leftovers = async () => {
  const kinds = 'clusterroles,roles,services,deployments,validatingwebhookconfigurations';
  const names = await kubectl(cluster.kubeconfigPath, ['get', kinds, '-A', '-o=name']);
  return names.split('\n').filter((name) => name.includes(own.name));
};

beforeAll(async () => {
  cluster = await startLocalCluster();
  installed = new InstalledOperator(cluster, own);
  for (const name of ['red', 'blue']) await cluster.client.create(Namespace.manifest({ metadata: { name } }));
}, 600_000);

afterAll(async () => {
  await installed?.stop();
  await cluster?.stop();
});

test('a release that drops its last webhook leaves none behind to refuse every write', async () => {
  await installed.apply(MAIN);
  await eventually(() =>
    expect(cluster.client.create(blog, { dryRun: true })).rejects.toThrow('failed calling webhook'),
  );
  await installed.apply(MAIN, '--validates=false');
  for (const one of [blog, shop, doomed]) await eventually(() => cluster.client.create(one));
  await cluster.client.delete(Site, doomed);
});

test("with two installations, one deletes no object, and leaves the other's finalizers", async () => {
  await installed.apply(MAIN, '--namespace=second', '--validates=false');
  const before = await leftovers();
  expect((await uninstall('--namespace=second', '--delete-objects')).stderr).toContain(
    'the installation in site-operator needs the CRDs too',
  );
  expect(await leftovers()).toEqual(before);
  await cluster.client.scale(Deployment, { ...own, namespace: 'second' }, 0);
  expect(await uninstall('--namespace=second')).toMatchObject({ code: 0, stderr: '' });
  expect([await finalizersOf(blog), await finalizersOf(shop)]).toEqual([[FINALIZER], [FINALIZER]]);
  expect((await uninstall('--namespace=second')).stdout).toContain('second, but in site-operator.');
});

test('once the operator has stopped, no object is deleted whose cleanup could not run', async () => {
  await installed.apply(MAIN);
  await cluster.client.scale(Deployment, own, 0);
  expect((await uninstall('--delete-objects')).stderr).toMatch(/cleanup of Site \S+ could not run/);
  expect((await cluster.client.get(Site, blog)).metadata.deletionTimestamp).toBeUndefined();
});

test('with its Deployment gone, the rest still goes, and only a cleanup that is due holds it up', async () => {
  await cluster.client.delete(Deployment, own);
  expect(await uninstall()).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('the cleanup of Site red/doomed is due'),
  });
  expect(await Promise.all([blog, shop, doomed].map(finalizersOf))).toEqual([
    undefined,
    undefined,
    [FINALIZER],
  ]);

  await cluster.client.patch(Site, doomed, { metadata: { finalizers: null } });
  expect(await uninstall('--delete-objects')).toMatchObject({ code: 0, stderr: '' });
  expect(await leftovers()).toEqual([]);
  expect(await kubectl(cluster.kubeconfigPath, ['get', 'crds', '-o=name'])).toBe('');
});
