import { join } from 'node:path';
import { type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import {
  CustomResourceDefinition,
  declareKind,
  Deployment,
  type KubeObject,
  Pod,
  Secret,
} from '@evenkeel/runtime';
import { eventually, kubectl } from '../support';
import { InstalledOperator, keepWriting, type Replica } from './installed-operator';

const MAIN = join(__dirname, 'program/versions.js');
const own = { name: 'site-operator', namespace: 'site-operator' };
const [V1, V2] = ['v1', 'v2'].map((version) => declareKind({ group: 'example.test', version, kind: 'Site' }));
const at = (name: string) => ({ name, namespace: 'default' });
const old = (name: string, title: string) => V1.manifest({ metadata: at(name), spec: { title } });
const modern = (name: string, heading: string) =>
  V2.manifest({ metadata: at(name), spec: { page: { heading } } });

let cluster: LocalCluster;
let installed: InstalledOperator;
let running: Replica[] = [];
let idle: KubeObject;
let failures: () => Promise<string[]>;

const crd = () => cluster.client.get(CustomResourceDefinition, { name: 'sites.example.test' });
const versions = async () => (await crd()).spec.versions.map(({ name }) => name);
const release = (name: string) => installed.apply(MAIN, `--release=${name}`);
const podOf = (replica: Replica) => ({ ...own, name: `pod-${installed.replicas.indexOf(replica)}` });
const isSeen = (name: string, seen: string) =>
  eventually(async () => expect((await cluster.client.get(V2, at(name))).status).toEqual({ seen }));

/** A process, and the Pod that it stands for. */
async function startPod(): Promise<Replica> {
  const { metadata, spec } = (await cluster.client.get(Deployment, own)).spec.template;
  const replica = await installed.start(MAIN);
  await cluster.client.create(Pod.manifest({ metadata: { ...metadata, ...podOf(replica) }, spec }));
  return replica;
}

async function addPod(): Promise<void> {
  const replica = await installed.admit(await startPod());
  const status = { conditions: [{ type: 'Ready', status: 'True' }] };
  await cluster.client.patch(Pod, podOf(replica), { status }, { subresource: 'status' });
  running.push(replica);
}

async function removePods(count: number): Promise<void> {
  const leaving = running.splice(0, count).map(async (replica) => {
    await installed.retire(replica);
    await cluster.client.delete(Pod, podOf(replica));
  });
  await Promise.all(leaving);
}

async function killPod(replica: Replica): Promise<void> {
  await installed.retire(replica, 'SIGKILL');
  await cluster.client.delete(Pod, podOf(replica));
  running = running.filter((other) => other !== replica);
}

async function staysUnready(cause: string): Promise<void> {
  const replica = await startPod();
  await eventually(async () =>
    expect(await replica.readyz()).toMatchObject({ status: 503, body: expect.stringContaining(cause) }),
  );
  await killPod(replica);
}

beforeAll(async () => {
  cluster = await startLocalCluster();
  installed = new InstalledOperator(cluster, own);
  await release('v1');
  await Promise.all([addPod(), addPod()]);
  await cluster.client.apply(old('untouched', 'Since v1'));
  await cluster.client.apply(old('idle', 'Idle'));
  failures = keepWriting(async (count) => {
    const title = `Title ${count}`;
    const written =
      count % 3 === 0
        ? await cluster.client.apply(old('busy', title))
        : count % 3 === 1
          ? await cluster.client.patch(V1, at('busy'), { spec: { title } }, { fieldManager: 'patcher' })
          : await cluster.client.create(old('probe', title), { dryRun: true });
    expect(written.spec).toEqual({ title, theme: 'plain' });
  });
}, 600_000);

afterAll(async () => {
  await failures?.();
  await installed?.stop();
  await cluster?.stop();
});

test('a release whose conversion would lose a field stalls, and the CRD stays as it was', async () => {
  await release('broken');
  await staysUnready('would be invalid in v2: spec.page: must have required property');
  expect(await versions()).toEqual(['v1']);
});

test('v2 comes in once the last old pod has gone', async () => {
  await release('both');
  await Promise.all([addPod(), addPod()]);
  // Now some of the pods that answer for it know v2.
  await release('both');
  expect(await versions()).toEqual(['v1']);
  idle = await cluster.client.get(V1, at('idle'));
  expect(idle.metadata.finalizers).toHaveLength(1);
  await removePods(2);
  await eventually(async () => expect(await versions()).toEqual(['v2', 'v1']));
  await isSeen('untouched', 'Since v1 in example.test/v2');
});

test('both versions are admitted, and can be applied to one object', async () => {
  for (const rude of [old('bad', 'rude'), modern('bad', 'rude')])
    await expect(cluster.client.create(rude)).rejects.toThrow('mind your language');
  await cluster.client.apply(modern('shared', 'One'), { fieldManager: 'new' });
  const theme = V1.manifest({ metadata: at('shared'), spec: { theme: 'dark' } });
  await cluster.client.apply(theme, { fieldManager: 'old' });
  await cluster.client.apply(modern('shared', 'Two'), { fieldManager: 'new' });
  expect((await cluster.client.apply(theme, { fieldManager: 'old' })).spec).toEqual({
    title: 'Two',
    theme: 'dark',
  });
  const taken = cluster.client.apply(old('shared', 'Mine'), { fieldManager: 'old', force: false });
  await expect(taken).rejects.toThrow('conflict with "new"');
});

test('the objects are migrated, the manifests apply again, and a new CA is published', async () => {
  await eventually(async () => expect((await crd()).status.storedVersions).toEqual(['v2']));
  // Only the migration had cause to write this one.
  const { metadata, ...fields } = await cluster.client.get(V1, idle);
  expect(metadata.resourceVersion).not.toBe(idle.metadata.resourceVersion);
  expect({ ...fields, metadata: { ...metadata, resourceVersion: idle.metadata.resourceVersion } }).toEqual(
    idle,
  );

  const bundle = async () => (await crd()).spec.conversion.webhook.clientConfig.caBundle;
  const before = await bundle();
  await release('both');
  expect([await versions(), await bundle()]).toEqual([['v2', 'v1'], before]);
  const secret = { ...own, name: 'site-operator-webhooks-tls' };
  await cluster.client.delete(Secret, secret);
  await eventually(async () => {
    const { data } = await cluster.client.get(Secret, secret);
    expect(atob(await bundle())).toContain(atob(data['ca.crt']));
  });
});

test('its rights end at its own CRD', async () => {
  const account = `--as=system:serviceaccount:${own.namespace}:${own.name}`;
  const mayPatch = (name: string) =>
    kubectl(cluster.kubeconfigPath, ['auth', 'can-i', 'patch', `customresourcedefinitions/${name}`, account]);
  await mayPatch('sites.example.test');
  await expect(mayPatch('others.example.test')).rejects.toThrow();
});

test('through all of that, no write of v1 failed', async () => {
  expect(await failures()).toEqual([]);
  const logs = running.flatMap(({ process }) => process.log());
  expect(logs.filter(({ level }) => level === 'error')).toEqual([]);
});

test('a pod of the release before v2 is not ready', async () => {
  const replica = await installed.start(MAIN, '--release=v1');
  await eventually(async () =>
    expect((await replica.readyz()).body).toContain('the CRD has v2, which this release cannot convert'),
  );
  await installed.retire(replica, 'SIGKILL');
});

test('v1 can go, but only after a release that does not serve it', async () => {
  await expect(release('v2')).rejects.toThrow('v1 is still served');
  await release('unserved');
  await expect(release('v2')).rejects.toThrow('still being migrated from v1');
  await release('unserved');
  await addPod();
  await Promise.all(running.slice(0, -1).map(killPod));
  await eventually(async () => {
    const { annotations } = (await crd()).metadata;
    expect(annotations['evenkeel.dev/migrated']).toBe(annotations['evenkeel.dev/versions']);
  });
  await release('v2');
  expect((await crd()).spec).toMatchObject({ conversion: { strategy: 'None' }, versions: [{ name: 'v2' }] });
  await eventually(async () => expect(await cluster.client.discover(V1.apiVersion)).toEqual([]));
  expect((await cluster.client.apply(modern('untouched', 'Again'))).spec.page.heading).toBe('Again');
});
