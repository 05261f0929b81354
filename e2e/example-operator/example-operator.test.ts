import { join } from 'node:path';
import { type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import { Deployment, Lease, Service } from '@evenkeel/runtime';
import { type FakeDns, startFakeDns } from '../../apps/example-operator/src/fake-dns.fixture';
import { Website } from '../../apps/example-operator/src/website';
import { eventually, kubectl, request, type Spawned, spawnNode } from '../support';

const MAIN = join(__dirname, '../../apps/example-operator/dist/main.js');
const own = { name: 'example-operator', namespace: 'websites' };

let cluster: LocalCluster;
let dns: FakeDns;
let operator: Spawned;

beforeAll(async () => {
  dns = await startFakeDns();
  const manifests = spawnNode([
    MAIN,
    'manifests',
    '--dns-url',
    dns.url,
    '--namespace',
    own.namespace,
    '--create-namespace',
  ]);
  cluster = await startLocalCluster();
  expect(await manifests.exited).toMatchObject({ code: 0 });
  await kubectl(cluster.kubeconfigPath, ['apply', '--server-side', '-f', '-'], manifests.stdout());

  // As its pod would run, but with the probes on loopback.
  const pod = (await cluster.client.get(Deployment, own)).spec.template.spec;
  const account = await cluster.serviceAccount({ namespace: own.namespace, name: pod.serviceAccountName });
  const [{ args, env }] = pod.containers;
  const variables = Object.fromEntries(
    env.filter(({ value }) => value).map(({ name, value }) => [name, value]),
  );
  const local = [
    '--health-probe-bind-address=127.0.0.1:0',
    '--metrics-bind-address=0',
    '--namespace',
    own.namespace,
  ];
  operator = spawnNode([MAIN, ...args, ...local], {
    env: { ...variables, KUBECONFIG: account.kubeconfigPath },
  });
}, 600_000);

afterAll(async () => {
  await operator?.stop('SIGKILL');
  await Promise.all([cluster?.stop(), dns?.stop()]);
});

test('under its generated RBAC, it takes a website from creation to deletion', async () => {
  const { client } = cluster;
  const site = Website.manifest({
    metadata: { name: 'blog', namespace: 'default' },
    spec: { image: 'blog:1', host: 'blog.example.test' },
  });
  const reaches = (reason: string) =>
    eventually(async () =>
      expect((await client.get(Website, site)).status.conditions).toMatchObject([{ reason }]),
    );
  const subresource = 'status';

  await eventually(() => client.create(site));
  await reaches('NoAddress');
  const loadBalancer = { ingress: [{ ip: '192.0.2.7' }] };
  await client.patch(Service, site, { status: { loadBalancer } }, { subresource });
  await client.patch(Deployment, site, { status: { replicas: 1, readyReplicas: 1 } }, { subresource });
  await reaches('Serving');
  expect([...dns.records.values()]).toEqual([{ host: 'blog.example.test', target: '192.0.2.7' }]);
  expect(await kubectl(cluster.kubeconfigPath, ['get', 'websites'])).toMatch(/blog.example.test +Serving/);

  const twice = [0, 1].map(() => ({ type: 'Ready', status: 'True' }));
  await expect(
    client.patch(Website, site, { status: { conditions: twice } }, { subresource }),
  ).rejects.toThrow(/Duplicate value/);

  await client.delete(Website, site);
  await eventually(async () => expect(await client.get(Website, site)).toBeUndefined());
  expect(dns.records.size).toBe(0);
});

test('its CRD refuses a bad host', async () => {
  const metadata = { name: 'bad', namespace: 'default' };
  const site = Website.manifest({ metadata, spec: { image: 'blog:1', host: 'not a host' } });
  await expect(cluster.client.create(site)).rejects.toThrow(/spec.host/);
});

test('it is ready, was refused nothing, and gives up its lease on SIGTERM', async () => {
  const { port } = operator.log().find(({ message }) => message === 'Serving health probes');
  await eventually(async () => expect((await request(`http://127.0.0.1:${port}/readyz`)).status).toBe(200));
  expect(await operator.stop()).toMatchObject({ code: 0 });
  expect(operator.log().filter(({ level }) => level === 'error')).toEqual([]);
  expect((await cluster.client.get(Lease, own)).spec.holderIdentity).toBeFalsy();
});

test('a missing option is named', async () => {
  const wrong = spawnNode([MAIN, 'run']);
  expect(await wrong.exited).toMatchObject({ code: 1 });
  expect(wrong.stderr()).toMatch(/--dns-url/);
});
