import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';
import { DevWorkspace } from '@evenkeel/devworkspace-api';
import { ensureBinaries, type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import {
  controllerReference,
  CustomResourceDefinition,
  Deployment,
  isConditionTrue,
  Lease,
  PersistentVolumeClaim,
  ServiceAccount,
} from '@evenkeel/runtime';
import { parse } from 'yaml';
import { runProgram } from '../../apps/manager/src/command-line/program';
import {
  ensureTool,
  eventually,
  helm,
  helmEnvironment,
  kubectl,
  type Spawned,
  spawnManager,
} from '../support';
import { configure, createNamespace, rollOut } from '../workspace/set-up';

// Runs the commands of docs/migrating.md over the DevWorkspace Operator's published manifests.

const DATA = process.env.CONFORMANCE_DATA ?? '';
const BUNDLE = join(DATA, 'upstream/bundle/v0.44/kubernetes');
const PAGE = readFileSync(join(__dirname, '../../docs/migrating.md'), 'utf8');
const STEPS = [...PAGE.matchAll(/```sh\n(.*?)```/gs)].map(([, commands]) => commands);

const namespace = 'devworkspace-controller';
const LEASE = { namespace, name: '8d217f93.devfile.io' };
const ACCOUNT = { namespace, name: 'devworkspace-controller-serviceaccount' };
const THEIRS = 'devworkspace-controller-manager-0';
const CRD = { name: 'devworkspaces.workspace.devfile.io' };

let cluster: LocalCluster;
let manager: Spawned;
let workspace: DevWorkspace;
let pods: Deployment;
let renewals = 0;
let operator: Promise<void>;

const admin = (args: string[], input?: object) =>
  kubectl(cluster.kubeconfigPath, args, JSON.stringify(input));
const holder = async () => (await cluster.client.get(Lease, LEASE))?.spec?.holderIdentity;

async function step(number: number) {
  const PATH = [await ensureBinaries(), dirname(await ensureTool('helm')), process.env.PATH].join(delimiter);
  const env = { ...helmEnvironment(cluster.kubeconfigPath), PATH };
  return (await promisify(execFile)('sh', ['-ec', STEPS[number - 1]], { env, cwd: cluster.folder })).stdout;
}

async function installOperator() {
  await createNamespace(cluster.client, namespace);
  const items = readdirSync(BUNDLE)
    .map((file) => parse(readFileSync(join(BUNDLE, file), 'utf8')))
    .filter(({ apiVersion }) => !apiVersion.startsWith('cert-manager.io/'));
  // With no address, conversion fails before the API server dials anything.
  for (const { kind, spec } of items) if (kind === 'Service') spec.clusterIP = 'None';
  await admin(['apply', '--server-side', '-f', '-'], { apiVersion: 'v1', kind: 'List', items });
  await eventually(() => configure(cluster.client));
}

/** As the operator's manager does, until it is scaled down. It does not release the Lease. */
async function holdLease() {
  const ref = { namespace, name: 'devworkspace-controller-manager' };
  for (; (await cluster.client.get(Deployment, ref))?.spec?.replicas; await delay(500)) {
    const renewTime = new Date().toISOString().replace('Z', '000Z');
    expect((await holder()) ?? THEIRS).toBe(THEIRS);
    const spec = { holderIdentity: THEIRS, leaseDurationSeconds: 15, renewTime };
    await cluster.client.apply(Lease.manifest({ metadata: LEASE, spec }));
    renewals++;
  }
}

/** It has no editor, so nothing probes it. */
async function leaveWorkspaceRunning() {
  const { client } = cluster;
  const text = readFileSync(join(DATA, 'recorded/workspaces/stack-go.json'), 'utf8');
  const id = 'workspace0123456789abcdef';
  const { namespace, input, expected } = JSON.parse(text.replaceAll('<id>', id));
  expect(expected.mainUrl).toBeFalsy();
  await createNamespace(client, namespace);
  workspace = await eventually(() =>
    client.create({ ...input[0], metadata: { ...input[0].metadata, namespace } }),
  );
  const recreate = (kind, ownerReferences?) => {
    const { name, labels, annotations, spec } = expected.objects.find((object) => object.kind === kind.kind);
    return client.create(
      kind.manifest({ metadata: { namespace, name, labels, annotations, ownerReferences }, spec }),
    );
  };
  await recreate(PersistentVolumeClaim);
  pods = await recreate(Deployment, [controllerReference(workspace)]);
  await rollOut(client, namespace);
  const status = { devworkspaceId: id, phase: 'Running' };
  workspace = await client.patch(DevWorkspace, workspace, { status }, { subresource: 'status' });
}

/** There is no node, so the chart's container runs here. Without webhook-config, whose Service would be dialled. */
async function runInstalledManager() {
  const deployment = await cluster.client.get(Deployment, { namespace, name: 'evenkeel' });
  const [{ args = [], env = [] }] = deployment?.spec?.template.spec?.containers ?? [];
  const { metadata, spec } = deployment.spec.template;
  expect([spec.serviceAccountName, metadata.labels]).toMatchObject([
    ACCOUNT.name,
    {
      'app.kubernetes.io/name': 'devworkspace-controller',
      'app.kubernetes.io/part-of': 'devworkspace-operator',
    },
  ]);
  const { kubeconfigPath } = await cluster.serviceAccount(ACCOUNT);
  manager = spawnManager(
    args.map((argument) => argument.replace(',webhook-config', '')),
    { env: { KUBECONFIG: kubeconfigPath, EVENKEEL_CONFIG: env[0].value } },
  );
}

async function expectUndisturbed() {
  const found = await cluster.client.get(DevWorkspace, workspace);
  expect(found).toMatchObject({ metadata: { uid: workspace.metadata.uid }, status: workspace.status });
  expect(isConditionTrue(found, 'Ready')).toBe(true);
  expect(await cluster.client.get(Deployment, pods)).toMatchObject({ metadata: { uid: pods.metadata.uid } });
  expect((await cluster.client.get(Deployment, pods))?.spec).toEqual(pods.spec);
}

beforeAll(async () => {
  [cluster] = await Promise.all([startLocalCluster(), ensureTool('helm')]);
  symlinkSync(join(__dirname, '../../apps'), join(cluster.folder, 'apps'));
  writeFileSync(join(cluster.folder, 'values.yaml'), 'image: { repository: example.test/evenkeel }\n');
  await installOperator();
  await leaveWorkspaceRunning();
  operator = holdLease();
}, 600_000);

afterAll(async () => {
  await manager?.stop();
  await cluster?.stop();
});

test('the page has five steps', () => expect(STEPS).toHaveLength(5));

async function preflight(...flags: string[]) {
  const printed = { stdout: '', stderr: '' };
  const to = (name: string) => ({ isTTY: true, write: (text: string) => (printed[name] += text) });
  const args = ['check', 'workspaces', `--kubeconfig=${cluster.kubeconfigPath}`, ...flags];
  return {
    code: await runProgram(args, { env: {}, stdout: to('stdout'), stderr: to('stderr') }),
    ...printed,
  };
}

test('the preflight exits by what it finds, and shows its progress', async () => {
  const stderr = expect.stringContaining('Checked 1 of 1 workspaces');
  expect(await preflight()).toEqual({ code: 0, stdout: 'No findings on 1 workspace.\n', stderr });
  expect(await preflight('no-such/workspace')).toMatchObject({ code: 2 });
  const attributes = { 'controller.devfile.io/storage-type': 'async' };
  const spec = { started: false, template: { ...workspace.spec.template, attributes } };
  const doomed = await cluster.client.create(
    DevWorkspace.manifest({ metadata: { namespace, name: 'doomed' }, spec }),
  );
  expect(await preflight()).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/\/doomed +Fails: .*async/),
  });
  await cluster.client.delete(DevWorkspace, doomed);
});

test('the chart warns of the conversion webhook, and step 1 ends the need for it', async () => {
  const preview = [
    'install',
    'evenkeel',
    join(cluster.folder, 'apps/manager/chart'),
    '--dry-run=server',
    '--set=crds.install=false',
  ];
  const warns = async () => (await helm(cluster.kubeconfigPath, preview)).stdout.includes('WARNING');
  expect(await warns()).toBe(true);
  await step(1);
  expect(await warns()).toBe(false);
});

test('evenkeel stands by while the operator holds the Lease', async () => {
  await step(2);
  await runInstalledManager();
  await manager.waitFor(new RegExp(THEIRS));
  const seen = renewals;
  await eventually(() => expect(renewals).toBeGreaterThan(seen + 5));
  expect(await cluster.client.get(DevWorkspace, workspace)).toEqual(workspace);
});

test('it takes over once the operator stops, and the pod stays', async () => {
  await step(3);
  await operator;
  await eventually(expectUndisturbed);
  const seen = await step(4);
  expect(seen).not.toContain(THEIRS);
  expect(seen).toContain('Running');
  expect(await preflight()).toMatchObject({ code: 0 });
});

test("the chart takes the CRDs, and they outlive the operator's Service and the release", async () => {
  await step(5);
  const crd = await cluster.client.get(CustomResourceDefinition, CRD);
  expect(crd?.spec.versions.map(({ name }) => name)).toEqual(['v1alpha2']);
  expect(crd?.spec.conversion).toEqual({ strategy: 'None' });
  await expectUndisturbed();

  await cluster.client.patch(DevWorkspace, workspace, { spec: { started: false } });
  await eventually(async () => {
    await rollOut(cluster.client, workspace.metadata.namespace);
    expect((await cluster.client.get(DevWorkspace, workspace))?.status?.phase).toBe('Stopped');
  });
  await manager.stop();
  await helm(cluster.kubeconfigPath, ['uninstall', 'evenkeel', '-n', namespace, '--no-hooks']);
  expect((await cluster.client.get(CustomResourceDefinition, CRD))?.metadata).not.toHaveProperty(
    'deletionTimestamp',
  );
  expect(await cluster.client.get(DevWorkspace, workspace)).toBeDefined();
  expect(await cluster.client.get(ServiceAccount, ACCOUNT)).toBeDefined();
});
