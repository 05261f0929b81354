import { execFile } from 'node:child_process';
import { X509Certificate } from 'node:crypto';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect, type TLSSocket } from 'node:tls';
import { promisify } from 'node:util';
import type { LocalCluster } from '@evenkeel/local-cluster';
import {
  CustomResourceDefinition,
  declareKind,
  Deployment,
  findCondition,
  isConditionTrue,
  Lease,
  Namespace,
  Pod,
  Secret,
} from '@evenkeel/runtime';
import { keepWriting } from '../operator/installed-operator';
import { eventually, kubectl, request } from '../support';
import { NODE_FOLDER } from './environment';
import { explainScenarios } from './explain-scenarios';
import { addImage, BUSYBOX_IMAGE } from './images';
import { startRealNode } from './real-node';

// The project that run.sh has made with `pnpm new`, from install to uninstall. Each test builds on those before it.

const NAME = 'shop-operator';
const PROJECT = join(NODE_FOLDER, NAME);
const PATIENCE = { timeoutMs: 120_000, intervalMs: 250 };
const own = { name: NAME, namespace: NAME };
const Website = declareKind({ group: 'example.dev', version: 'v1', kind: 'Website' });
const WebsiteV2 = declareKind({ group: 'example.dev', version: 'v2', kind: 'Website' });
const FIRST = { namespace: 'default', name: 'first' };
const site = (name: string, spec = {}) =>
  Website.manifest({ metadata: { name, namespace: 'default' }, spec: { image: BUSYBOX_IMAGE, ...spec } });

let cluster: LocalCluster;

const admin = (args: string, input?: string) => kubectl(cluster.kubeconfigPath, args.split(' '), input);

async function inProject(command: string, ...args: string[]): Promise<string> {
  const options = { cwd: PROJECT, env: { ...process.env, KUBECONFIG: cluster.kubeconfigPath } };
  const { stdout } = await promisify(execFile)(command, args, options).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

/** Returns a function that undoes it. */
function edit(file: string, from: string, to: string) {
  const path = join(PROJECT, file);
  const text = readFileSync(path, 'utf8');
  expect(text).toContain(from);
  writeFileSync(path, text.replace(from, to));
  return () => writeFileSync(path, text);
}

async function buildImage(tag: string): Promise<string> {
  const image = `localhost/${NAME}:${tag}`;
  await inProject('npm', 'run', 'build');
  await addImage(image, PROJECT);
  return image;
}

/** With certificates so brief that they rotate all the while. */
async function apply(image: string, ...more: string[]) {
  const flags = [`--image=${image}`, '--certificate-lifetime=1m', ...more];
  const manifests = await inProject('npm', 'run', '--silent', 'manifests', '--', ...flags);
  await admin('apply --server-side -f -', manifests);
}

async function install(image: string, ...flags: string[]) {
  await apply(image, ...flags);
  await admin(`-n ${NAME} rollout status deployment/${NAME} --timeout=120s`).catch(async (cause) => {
    throw new Error(`${await admin(`-n ${NAME} get pods,events`)}${await logs()}`, { cause });
  });
}

/** Those that are not on their way out. */
async function pods() {
  const all = await cluster.client.list(Pod, { namespace: NAME });
  return all.filter(({ metadata }) => !metadata.deletionTimestamp);
}

const logs = () => admin(`-n ${NAME} logs -l app.kubernetes.io/name=${NAME} --tail=-1 --prefix`);
const portOf = ({ spec }: Pod, name: string) =>
  spec.containers[0].ports.find((port) => port.name === name).containerPort;

async function fingerprintAt(pod: Pod): Promise<string> {
  const socket = await new Promise<TLSSocket>((resolve, reject) => {
    const options = { host: pod.status.podIP, port: portOf(pod, 'webhooks'), rejectUnauthorized: false };
    const opened = connect(options, () => resolve(opened)).once('error', reject);
  });
  const { fingerprint256 } = socket.getPeerCertificate();
  socket.destroy();
  return fingerprint256;
}

async function storedFingerprint(): Promise<string> {
  const { data } = await cluster.client.get(Secret, { ...own, name: `${NAME}-webhooks-tls` });
  return new X509Certificate(Buffer.from(data['tls.crt'], 'base64')).fingerprint256;
}

/** Resolves once both replicas serve the next certificate. */
async function aRotation() {
  const first = await storedFingerprint();
  await eventually(async () => {
    const stored = await storedFingerprint();
    expect(stored).not.toBe(first);
    expect(await Promise.all((await pods()).map(fingerprintAt))).toEqual([stored, stored]);
  }, PATIENCE);
}

/** The webhook refuses a bad Website, and the controller gives a good one a running pod. */
async function expectItToWork(name: string) {
  await expect(cluster.client.create(site(name, { image: 'nginx' }))).rejects.toThrow(
    'pin nginx to a version',
  );
  await cluster.client.create(site(name));
  await eventually(async () => {
    const live = await cluster.client.get(Website, site(name));
    expect(findCondition(live, 'Ready')).toMatchObject({ status: 'True' });
  }, PATIENCE);
}

let stopWriting: (() => Promise<string[]>) | undefined;

/** A client of v1. Each write is stored, and must be what it reads back. */
function keepWritingV1() {
  return (stopWriting = keepWriting(async (count) => {
    const annotations = { count: String(count) };
    await cluster.client.apply({ ...site(FIRST.name), metadata: { ...FIRST, annotations } });
    const live = await cluster.client.get(Website, FIRST);
    expect(live).toMatchObject({ metadata: { annotations }, spec: { image: BUSYBOX_IMAGE, replicas: 1 } });
  }));
}

beforeAll(async () => {
  cluster = await startRealNode();
  const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
  await cluster.client.create(Namespace.manifest({ metadata: { name: NAME, labels } }));
}, 600_000);
afterEach(() => stopWriting?.());
afterAll(() => cluster?.stop());

test('as made, it becomes an image and two replicas, whose webhook refuses a bad object', async () => {
  await install(await buildImage('1'));
  expect((await pods()).map((pod) => isConditionTrue(pod, 'Ready'))).toEqual([true, true]);
  await expectItToWork('first');
  expect(await logs()).not.toContain('"level":"error"');
});

test('both replicas come to serve a new certificate, and no write fails', async () => {
  const failures = keepWritingV1();
  await aRotation();
  expect(await failures()).toEqual([]);
});

test('a release that lacks a right stalls, and the old pods work on, even through a change of leader', async () => {
  const undo = [
    edit('src/controller.ts', 'own, setCondition', 'own, Secret, setCondition'),
    edit('src/controller.ts', '  for: Website,\n', '  for: Website,\n  reads: [Secret],\n'),
  ];
  const broken = await buildImage('broken');
  for (const step of undo.reverse()) step();

  const failures = keepWritingV1();
  const old = await pods();
  await cluster.client.patch(Deployment, own, { spec: { progressDeadlineSeconds: 10 } });
  // Without the RBAC that would grant the right.
  await apply(broken, '--only=workload');
  await eventually(async () => {
    const pod = (await pods()).find(({ spec }) => spec.containers[0].image === broken);
    const { body } = await request(`http://${pod.status.podIP}:${portOf(pod, 'health')}/readyz?verbose`);
    expect(body).toMatch(/release failed: lacks .*permission to list secrets/);
    const deployment = await cluster.client.get(Deployment, own);
    expect(findCondition(deployment, 'Progressing')).toMatchObject({ reason: 'ProgressDeadlineExceeded' });
  }, PATIENCE);
  const ready = (await pods()).filter((pod) => isConditionTrue(pod, 'Ready'));
  expect(ready.map(({ metadata }) => metadata.uid)).toEqual(old.map(({ metadata }) => metadata.uid));

  const [{ spec }] = await cluster.client.list(Lease, { namespace: NAME });
  const leader = old.find(({ metadata }) => spec.holderIdentity.startsWith(metadata.name));
  await cluster.client.delete(Pod, leader);
  await eventually(async () => expect(await cluster.client.get(Pod, leader)).toBeUndefined());
  await expectItToWork('second');
  expect(await failures()).toEqual([]);
  await cluster.client.patch(Deployment, own, { spec: { progressDeadlineSeconds: null } });
});

test('it upgrades to a v2 with conversion, and not one request of a v1 client fails', async () => {
  copyFileSync(join(__dirname, 'website-v2.ts'), join(PROJECT, 'src/website.ts'));
  edit(
    'src/controller.ts',
    '{ image, replicas, resources }',
    '{ container: { image, resources }, replicas }',
  );
  edit('src/validator.ts', 'object: { spec }', 'object: { spec: { container: spec } }');
  edit('src/operator.test.ts', 'spec: { image }', 'spec: { container: { image } }');
  const image = await buildImage('2');
  const websitePods = () => admin('get pods -o=name');
  const before = await websitePods();

  const failures = keepWritingV1();
  await install(image);
  await eventually(async () => {
    const crd = await cluster.client.get(CustomResourceDefinition, { name: 'websites.example.dev' });
    expect(crd.status.storedVersions).toEqual(['v2']);
  }, PATIENCE);
  expect(await websitePods()).toEqual(before);
  const { spec } = await cluster.client.get(WebsiteV2, { namespace: 'default', name: 'second' });
  expect(spec).toEqual({ container: { image: BUSYBOX_IMAGE }, replicas: 1 });
  await expectItToWork('third');
  const bad = { spec: { container: { image: 'nginx' } } };
  await expect(cluster.client.patch(WebsiteV2, FIRST, bad)).rejects.toThrow('pin nginx to a version');
  // The conversion webhook must follow the certificate too.
  await aRotation();
  expect(await failures()).toEqual([]);
});

describe('explain names', () => {
  beforeAll(async () => {
    copyFileSync(join(__dirname, 'faulty-controller.ts'), join(PROJECT, 'src/faulty-controller.ts'));
    edit('src/operator.ts', '[websiteController]', '[websiteController, faultyController]');
    edit('src/operator.ts', 'import {', "import { faultyController } from './faulty-controller';\nimport {");
    await install(await buildImage('3'), '--shards=2');
  });
  explainScenarios(() => cluster, NAME, join(PROJECT, 'dist/main.js'));
});

test("uninstall leaves the users' objects, which can still be written, and nothing of its own", async () => {
  await inProject('node', 'dist/main.js', 'uninstall', '--yes');
  const kinds = [
    'all,pdb,secrets,leases,serviceaccounts,roles,rolebindings,clusterroles,clusterrolebindings',
    'validatingwebhookconfigurations,mutatingwebhookconfigurations',
  ];
  await eventually(async () => expect(await admin(`get ${kinds.join()} -A -o=name`)).not.toContain(NAME));

  expect(await cluster.client.list(WebsiteV2)).toHaveLength(3);
  await cluster.client.patch(WebsiteV2, FIRST, { spec: { replicas: 2 } });
  await admin('delete websites.v2.example.dev --all --timeout=60s');
  await eventually(async () => expect(await cluster.client.list(Deployment)).toEqual([]));
});
