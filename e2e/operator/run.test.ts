import { X509Certificate } from 'node:crypto';
import { join } from 'node:path';
import { connect } from 'node:tls';
import { type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import { issueCertificate } from '@evenkeel/operator/internal';
import {
  CustomResourceDefinition,
  declareKind,
  Deployment,
  Secret,
  ValidatingWebhookConfiguration,
} from '@evenkeel/runtime';
import { eventually, kubectl, request } from '../support';
import { InstalledOperator, keepWriting, type Replica } from './installed-operator';

const MAIN = join(__dirname, 'program/main.js');
const own = { name: 'site-operator', namespace: 'site-operator' };
const Site = declareKind({ group: 'example.test', version: 'v1', kind: 'Site' });
const site = (name: string, title = 'Hello') =>
  Site.manifest({ metadata: { name, namespace: 'default' }, spec: { title } });

let cluster: LocalCluster;
let installed: InstalledOperator;
let first: Replica;
let second: Replica;

const logs = () => installed.replicas.flatMap(({ process }) => process.log());
const isServed = (name: string) =>
  eventually(async () => expect((await cluster.client.get(Site, site(name))).status).toBeDefined());
const keepAsking = () => keepWriting(() => cluster.client.create(site('probe'), { dryRun: true }));

async function fingerprintAt(replica: Replica): Promise<string> {
  const socket = connect({
    host: '127.0.0.1',
    port: await replica.port('admission'),
    rejectUnauthorized: false,
  });
  await new Promise((resolve, reject) => socket.once('secureConnect', resolve).once('error', reject));
  const { fingerprint256 } = socket.getPeerCertificate();
  socket.destroy();
  return fingerprint256;
}

const bothServe = (cert: string) =>
  eventually(async () => {
    const wanted = new X509Certificate(cert).fingerprint256;
    expect(await Promise.all([first, second].map(fingerprintAt))).toEqual([wanted, wanted]);
  });

beforeAll(async () => {
  cluster = await startLocalCluster();
  installed = new InstalledOperator(cluster, own);
  await installed.apply(MAIN, '--domain=sites.test', '--certificate-lifetime=1m');
  [first, second] = await Promise.all([0, 1].map(async () => installed.admit(await installed.start(MAIN))));
}, 600_000);

afterAll(async () => {
  await installed?.stop();
  await cluster?.stop();
});

test('two replicas agree on a certificate and a leader, and lack no right', async () => {
  await expect(cluster.client.create(site('bad', 'rude'))).rejects.toThrow('mind your language');
  await cluster.client.create(site('blog'));
  await isServed('blog');
  expect((await cluster.client.get(Site, site('blog'))).status.conditions).toMatchObject([
    { message: 'at blog.sites.test' },
  ]);
  expect(await fingerprintAt(first)).toBe(await fingerprintAt(second));
  expect(
    logs().filter(({ message, controller }) => message === 'Controller started' && controller === 'site'),
  ).toHaveLength(1);
  expect(logs().filter(({ level }) => level === 'error')).toEqual([]);
});

test("its rights end at its own Secret and webhook configurations, and users' roles take its kind in", async () => {
  const may = (...question: string[]) =>
    kubectl(cluster.kubeconfigPath, [
      'auth',
      'can-i',
      ...question,
      `--as=system:serviceaccount:${own.namespace}:${own.name}`,
    ]).then(
      () => true,
      () => false,
    );
  const answers = await Promise.all([
    may('patch', 'validatingwebhookconfigurations/site-operator.site-operator'),
    may('patch', 'validatingwebhookconfigurations/another'),
    may('get', 'secrets/site-operator-webhooks-tls', '-n', own.namespace),
    may('get', 'secrets/another', '-n', own.namespace),
    may('list', 'secrets', '-n', own.namespace),
  ]);
  expect(answers).toEqual([true, false, true, false, false]);
  const roles = ['get', 'clusterroles', '-o=name', '-l', 'rbac.authorization.k8s.io/aggregate-to-edit'];
  expect(await kubectl(cluster.kubeconfigPath, roles)).toContain('site-operator:site-operator:edit');
});

test('a validator does not hold the finalizer of an object that is older than its rules', async () => {
  const configuration = { name: 'site-operator.site-operator' };
  const { webhooks } = await cluster.client.get(ValidatingWebhookConfiguration, configuration);
  const select = (objectSelector) =>
    cluster.client.patch(ValidatingWebhookConfiguration, configuration, [
      { op: 'replace', path: '/webhooks/0/objectSelector', value: objectSelector },
    ]);
  await select({ matchLabels: { never: 'matches' } });
  const old = await eventually(() => cluster.client.create(site('old', 'rude')));
  await isServed('old');
  await select(webhooks[0].objectSelector);
  await eventually(() =>
    expect(
      cluster.client.patch(Site, old, { metadata: { finalizers: null } }, { dryRun: true }),
    ).rejects.toThrow('mind your language'),
  );
  await cluster.client.delete(Site, old);
  await eventually(async () => expect(await cluster.client.get(Site, old)).toBeUndefined());
});

test('its metrics have the heap, the CPU and the lag of the event loop', async () => {
  const { body } = await request(`http://127.0.0.1:${await first.port('metrics')}/metrics`);
  for (const name of [
    'nodejs_heap_size_used_bytes',
    'process_cpu_seconds_total',
    'nodejs_eventloop_lag_p99_seconds',
  ])
    expect(body).toMatch(new RegExp(`^${name} \\d`, 'm'));
});

test('an unhandled rejection is logged with its key, and the work goes on', async () => {
  await cluster.client.create(site('sloppy', 'careless'));
  const expected = { level: 'error', controller: 'site', key: 'default/sloppy', error: 'nobody awaits this' };
  await eventually(() => expect(logs()).toContainEqual(expect.objectContaining(expected)));
  await cluster.client.create(site('next'));
  await isServed('next');
});

test('no request fails while a deleted certificate is replaced, and then a provided one takes over', async () => {
  const failures = keepAsking();
  const secret = { ...own, name: 'site-operator-webhooks-tls' };
  await cluster.client.delete(Secret, secret);
  const { data } = await eventually(
    async () => (await cluster.client.get(Secret, secret)) ?? Promise.reject(new Error('absent')),
  );
  await bothServe(Buffer.from(data['tls.crt'], 'base64').toString());

  const { cert, key, ca } = await issueCertificate(['site-operator-webhooks.site-operator.svc']);
  const metadata = { ...own, name: 'site-operator-webhooks-cert' };
  await cluster.client.create(
    Secret.manifest({ metadata, stringData: { 'tls.crt': cert, 'tls.key': key, 'ca.crt': ca } }),
  );
  await bothServe(cert);
  expect(await failures()).toEqual([]);
});

test("someone else's missing CRD holds no release up, and is not said to be in its manifests", async () => {
  await installed.apply(MAIN, '--domain=sites.test', '--certificate-lifetime=1m', '--serves-others');
  const replica = await installed.admit(await installed.start(MAIN));
  await replica.process.waitFor(/absents\.others\.test/);
  await installed.retire(replica);
  expect(replica.process.log().filter(({ message }) => message.includes('To install them'))).toEqual([]);
});

test('a release that lacks a right is not ready until it has it', async () => {
  const broken = await installed.start(MAIN, '--reads-secrets');
  await eventually(async () =>
    expect(await broken.readyz()).toMatchObject({
      status: 503,
      body: expect.stringMatching(/\[-\]release failed: lacks .*permission to list secrets cluster-wide/),
    }),
  );
  // Applied again, the manifests leave the CAs in place.
  const failures = keepAsking();
  await installed.apply(MAIN, '--reads-secrets');
  await installed.admit(broken);
  const exits = await Promise.all([first, second].map((replica) => installed.retire(replica)));
  expect(exits).toMatchObject([{ code: 0 }, { code: 0 }]);
  expect(await failures()).toEqual([]);
});

describe('uninstall', () => {
  const uninstall = (...flags: string[]) => installed.command(MAIN, 'uninstall', ...flags);
  const KINDS =
    'clusterroles,clusterrolebindings,roles,rolebindings,serviceaccounts,services,deployments,pdb,leases';
  const leftovers = async () => {
    const all = `${KINDS},validatingwebhookconfigurations,mutatingwebhookconfigurations,secrets`;
    const names = await kubectl(cluster.kubeconfigPath, ['get', all, '-A', '-o=name']);
    return names.split('\n').filter((name) => name.includes(own.name));
  };

  test('changes nothing without --yes, or in the wrong namespace', async () => {
    const before = await leftovers();
    expect((await uninstall()).stdout).toMatch(/finalizers off[^]*Site default\/blog[^]*Add --yes/);
    expect((await uninstall('--yes', '--namespace=default')).stdout).toContain(
      'is not installed in the namespace default',
    );
    expect(await leftovers()).toEqual(before);
  });

  test("keeps the users' objects, and strands no finalizer", async () => {
    await installed.replicas.at(-1).process.stop('SIGKILL');
    expect(await uninstall('--yes')).toMatchObject({ code: 0, stderr: '' });
    // The user made that one.
    expect(await leftovers()).toEqual(['secret/site-operator-webhooks-cert']);
    expect(await cluster.client.get(Site, site('blog'))).toMatchObject({ spec: { title: 'Hello' } });
    await cluster.client.delete(Site, site('next'));
    expect(await cluster.client.get(Site, site('next'))).toBeUndefined();
  });

  test('when told to, deletes them while their cleanup can run, and then the CRD', async () => {
    await installed.apply(MAIN);
    const last = await installed.admit(await installed.start(MAIN));
    await eventually(async () => {
      for (const { metadata } of await cluster.client.list(Site)) expect(metadata.finalizers).toHaveLength(1);
    });
    const removal = uninstall('--yes', '--delete-objects');
    // What the Deployment's controller would do.
    await eventually(
      async () => expect((await cluster.client.get(Deployment, own))?.spec.replicas ?? 0).toBe(0),
      { intervalMs: 10 },
    );
    last.process.kill('SIGKILL');
    expect(await removal).toMatchObject({ code: 0, stderr: '' });
    // A cleanup may run twice.
    const cleanups = last.process.log().filter(({ message }) => message === 'Cleaned up');
    expect(new Set(cleanups.map(({ name }) => name)).size).toBe(2);
    expect(
      await cluster.client.get(CustomResourceDefinition, { name: 'sites.example.test' }),
    ).toBeUndefined();
  });
});

test('a release is not ready while a CRD that it ships is missing', async () => {
  await installed.apply(MAIN);
  await cluster.client.delete(CustomResourceDefinition, { name: 'sites.example.test' });
  await eventually(async () => expect(await cluster.client.discover(Site.apiVersion)).toEqual([]));
  const replica = await installed.start(MAIN);
  await eventually(async () =>
    expect((await replica.readyz()).body).toContain('lacks the CRD sites.example.test'),
  );
  await replica.process.waitFor(/To install them: site-operator manifests --only crds/);
});
