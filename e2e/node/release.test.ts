import { execFileSync } from 'node:child_process';
import { X509Certificate } from 'node:crypto';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DevWorkspace, DevWorkspaceOperatorConfig, Label } from '@evenkeel/devworkspace-api';
import { GLOBAL_CONFIG_NAME } from '@evenkeel/devworkspace-api/internal';
import type { ClusterAccess } from '@evenkeel/local-cluster';
import {
  CustomResourceDefinition,
  Deployment,
  isConditionTrue,
  MutatingWebhookConfiguration,
  PersistentVolumeClaim,
  Pod,
  Secret,
  ValidatingWebhookConfiguration,
} from '@evenkeel/runtime';
import { CHART, eventually, kubectl, renderChart, spawnManager } from '../support';
import { backupScenario } from './backup-scenario';
import { MANAGER_IMAGE, PROJECT_CLONE_IMAGE } from './images';
import {
  cluster,
  installChart,
  leader,
  MANAGER,
  OPERATOR,
  PATIENCE,
  podsOf,
  REGISTRATION,
  release,
  startInstallation,
  WEBHOOK_SERVER,
} from './installation';
import { NODE_FOLDER } from './environment';
import { scrape, seriesIn } from './scrape';
import { subresourceScenario } from './subresources';
import { workspaceScenarios } from './workspace-scenarios';
import { create, EPHEMERAL, namespace, reach, setStarted, tools } from './workspaces';

// One node and one release, from install to uninstall. Each part builds on those before it.

beforeAll(startInstallation, 600_000);
afterAll(() => cluster?.stop());

const admin = (...args: string[]) => kubectl(cluster.kubeconfigPath, args);
const ids: Record<string, string | undefined> = {};
const enter = ({ kubeconfigPath }: ClusterAccess, name: string) =>
  kubectl(kubeconfigPath, ['exec', `deployment/${ids[name]}`, '--', 'echo', 'inside']);
let creator: ClusterAccess;
let colleague: ClusterAccess;

async function editor(name: string) {
  const access = await cluster.serviceAccount({ namespace, name });
  await admin('create', 'rolebinding', name, '--clusterrole=edit', `--serviceaccount=${namespace}:${name}`);
  await eventually(() => kubectl(access.kubeconfigPath, ['auth', 'can-i', 'create', 'devworkspaces']));
  return access;
}

/** Changes if a pod of the two lasting workspaces is replaced, or a container of theirs restarts. */
async function runningContainers() {
  const labels = `${Label.name} in (open,private)`;
  const pods = await cluster.client.list(Pod, { namespace, labels });
  expect(pods.map(({ metadata }) => metadata.deletionTimestamp)).toEqual([undefined, undefined]);
  return pods.map(({ status }) =>
    status?.containerStatuses?.map(({ containerID, state }) => [containerID, state]),
  );
}

describe('installed', () => {
  test('two managers and two webhook servers run from the image, with all the rights that they need', async () => {
    for (const name of [MANAGER, WEBHOOK_SERVER]) {
      await eventually(async () => {
        const pods = await podsOf(name);
        expect(pods.map((pod) => isConditionTrue(pod, 'Ready'))).toEqual([true, true]);
        expect(pods[0].spec).toMatchObject({
          serviceAccountName: name,
          containers: [{ image: MANAGER_IMAGE }],
        });
      });
    }
    const page = await scrape(await leader(), cluster.token);
    expect(page).toMatch(/^leader_election_master_status\{.*\} 1$/m);
    expect(page).not.toMatch(/^evenkeel_missing_permissions\{.*\} 1$/m);
  });

  test('the images are labelled, and the manager is Node 24 without root or a writable filesystem', async () => {
    for (const image of [MANAGER_IMAGE, PROJECT_CLONE_IMAGE]) {
      const ctr = (...args: string[]) => execFileSync('ctr', ['-n', 'k8s.io', ...args], { encoding: 'utf8' });
      const [digest] = ctr('images', 'list', `name==${image}`).match(/sha256:\w+/) ?? [''];
      const { config } = JSON.parse(
        ctr('content', 'get', JSON.parse(ctr('content', 'get', digest)).config.digest),
      );
      expect(config.User).toMatch(/^[1-9]\d*:/);
      expect(config.Labels['org.opencontainers.image.version']).toBe(image.split(':')[1]);
    }
    const script = 'node --version; id -u; touch /tmp/x 2>&1; true';
    expect(await admin('-n', OPERATOR, 'exec', `deployment/${MANAGER}`, '--', 'sh', '-c', script)).toMatch(
      /^v24\..*\n65532\n.*Read-only file system/,
    );
  });

  test('the webhook pods admit a workspace and record its creator, and deny a bad one', async () => {
    const attempt = (template: object) =>
      cluster.client.create(
        DevWorkspace.manifest({ metadata: { name: 'probe', namespace }, spec: { started: false, template } }),
        { dryRun: true },
      );
    await eventually(async () => expect((await attempt({})).metadata.labels?.[Label.creator]).toBe('admin'));
    await expect(attempt({ events: { postStart: ['absent'] } })).rejects.toThrow(
      /denied the request.*absent/s,
    );
  });

  test('only its creator gets into a restricted workspace', async () => {
    [creator, colleague] = await Promise.all([editor('creator'), editor('colleague')]);
    for (const [name, restricted] of [
      ['private', 'true'],
      ['open', 'false'],
    ]) {
      const workspace = DevWorkspace.manifest({
        metadata: { name, namespace, annotations: { 'controller.devfile.io/restricted-access': restricted } },
        spec: { started: true, template: { attributes: EPHEMERAL, components: [tools()] } },
      });
      await kubectl(creator.kubeconfigPath, ['create', '-f', '-'], JSON.stringify(workspace));
    }
    for (const name of ['private', 'open']) ids[name] = (await reach(name, 'Running')).devworkspaceId;

    expect(await enter(creator, 'private')).toBe('inside\n');
    expect(await enter(colleague, 'open')).toBe('inside\n');
    for (const other of [colleague, cluster])
      await expect(enter(other, 'private')).rejects.toThrow('The only devworkspace creator has exec access');
  });
});

test("explain finds the chart's leader", async () => {
  const metadata = { name: 'explained', namespace: 'default' };
  await cluster.client.create(DevWorkspace.manifest({ metadata, spec: { started: false, template: {} } }));
  await eventually(async () => {
    const command = spawnManager(['explain', 'dw/explained'], {
      env: { KUBECONFIG: cluster.kubeconfigPath },
    });
    await command.exited;
    expect(command.stdout() + command.stderr()).toContain(`, on ${(await leader()).metadata.name}\n`);
    expect(command.stdout()).toContain('woken by  DevWorkspace explained added');
  }, PATIENCE);
  await cluster.client.delete(DevWorkspace, metadata);
});

test('the client runs commands, reads logs and evicts', subresourceScenario);

describe('workspaces', workspaceScenarios);

test('a workspace is edited, stopped, backed up, deleted and restored', backupScenario, 480_000);

const inSaver = (script: string) => admin('exec', `deployment/${ids.saver}`, '--', 'sh', '-c', script);

async function expectSavedFileAtNextStart() {
  await setStarted('saver', false);
  await reach('saver', 'Stopped');
  await setStarted('saver', true);
  await reach('saver', 'Running');
  expect(await inSaver('cat /projects/saved')).toBe('my work\n');
  expect(await cluster.client.get(PersistentVolumeClaim, { namespace, name: 'renamed' })).toBeUndefined();
}

test('a saved file survives a changed pvcName', async () => {
  await create('saver', { components: [tools()] });
  ids.saver = (await reach('saver', 'Running')).devworkspaceId;
  await inSaver('echo my work > /projects/saved');
  const config = { workspace: { pvcName: 'renamed' } };
  await cluster.client.patch(
    DevWorkspaceOperatorConfig,
    { namespace: OPERATOR, name: GLOBAL_CONFIG_NAME },
    { config },
  );
  await eventually(async () => {
    const saver = await cluster.client.get(DevWorkspace, { namespace, name: 'saver' });
    expect(isConditionTrue(saver, 'SettingsOutdated')).toBe(true);
  });
  await expectSavedFileAtNextStart();
});

describe('no workspace restarts', () => {
  let before: unknown;
  beforeAll(async () => (before = await runningContainers()));

  /** A new workspace that runs shows that the present leader has been at work. */
  async function expectUndisturbed(witness: string) {
    await leader();
    await create(witness, { attributes: EPHEMERAL, components: [tools()] });
    await reach(witness, 'Running');
    for (const name of ['private', 'open']) await reach(name, 'Running');
    expect(await runningContainers()).toEqual(before);
    await cluster.client.delete(DevWorkspace, { name: witness, namespace });
  }

  const CRD = 'devworkspaces.workspace.devfile.io';
  const shortNames = async () =>
    (await cluster.client.get(CustomResourceDefinition, { name: CRD }))?.spec.names.shortNames;

  test("when the leader's pod is deleted", async () => {
    await cluster.client.delete(Pod, await leader());
    await expectUndisturbed('after-failover');
  });

  test('on an upgrade that changes a CRD, the helper images and the sharding', async () => {
    const next = join(NODE_FOLDER, 'next-chart');
    cpSync(CHART, next, { recursive: true });
    const file = join(next, `generated/crds/${CRD}.json`);
    const crd = JSON.parse(readFileSync(file, 'utf8'));
    crd.spec.names.shortNames.push('added');
    writeFileSync(file, JSON.stringify(crd));

    const old = await leader();
    await release('upgrade', next, '--set=shards=2,helperImages.projectClone=localhost/next:1');
    expect(await shortNames()).toContain('added');
    expect((await leader()).metadata.name).not.toBe(old.metadata.name);
    await expectUndisturbed('after-upgrade');
  });

  test('while every metric that the alerts and the dashboard name is served', async () => {
    // Failures are counted from a replica's first.
    await create('doomed', { attributes: EPHEMERAL, components: [tools({ command: ['false'] })] });
    await reach('doomed', 'Failed');
    const enabled = { enabled: true };
    const objects = await renderChart({ alerts: enabled, dashboard: enabled });
    // A controller's metrics come from whichever replica holds the shard.
    const servedBy = async (name: string) =>
      (await Promise.all((await podsOf(name)).map((pod) => scrape(pod, cluster.token)))).flatMap(seriesIn);
    const served = async () => ({
      [`ops/${MANAGER}`]: await servedBy(MANAGER),
      [`ops/${MANAGER}-webhook-server`]: await servedBy(WEBHOOK_SERVER),
    });
    for (const kind of ['PrometheusRule', 'ConfigMap']) {
      const text = JSON.stringify(objects.find((object) => object.kind === kind)).replaceAll('\\', '');
      const named = [...text.matchAll(/(\w+)\{job="([^"]+)"/g)];
      expect(named.length).toBeGreaterThan(8);
      await eventually(async () => {
        const series = await served();
        // Prometheus itself makes `up`.
        const absent = named.filter(([, name, job]) => name !== 'up' && !series[job].includes(name));
        expect(absent.map(([selector]) => selector)).toEqual([]);
      });
    }
  });

  test('on a rollback', async () => {
    await release('rollback', '1');
    expect(await shortNames()).not.toContain('added');
    await expectUndisturbed('after-rollback');
  });

  test('on an uninstall, after which a restricted workspace is still guarded', async () => {
    const { stderr } = await release('uninstall');
    expect(stderr).toContain('The webhook server stays');
    const secret = await cluster.client.get(Secret, { namespace: OPERATOR, name: `${WEBHOOK_SERVER}-tls` });
    expect(new X509Certificate(atob(secret?.data?.['tls.crt'] ?? '')).validTo).toContain('9999');
    expect(await podsOf(MANAGER)).toEqual([]);
    expect(await runningContainers()).toEqual(before);
    expect(await enter(colleague, 'open')).toBe('inside\n');
    // New pods serve the new certificate at once, where the kubelet would take a minute to refresh it.
    await admin('-n', OPERATOR, 'delete', 'pods', `--selector=app.kubernetes.io/name=${WEBHOOK_SERVER}`);
    await admin('-n', OPERATOR, 'rollout', 'status', `deployment/${WEBHOOK_SERVER}`);
    await eventually(() => enter(colleague, 'open'));
    expect(await enter(creator, 'private')).toBe('inside\n');
    await expect(enter(colleague, 'private')).rejects.toThrow('creator has exec access');
  });

  test('on a new install', async () => {
    await installChart();
    await expectUndisturbed('after-reinstall');
  });
});

test('the saved file has survived all that, the reinstall included', expectSavedFileAtNextStart);

test('with no restricted workspace, an uninstall takes admission along and leaves exec open', async () => {
  await admin('delete', 'devworkspace', 'private');
  await release('uninstall');
  const { client } = cluster;
  for (const kind of [MutatingWebhookConfiguration, ValidatingWebhookConfiguration])
    expect(await client.get(kind, REGISTRATION)).toBeUndefined();
  expect(await client.list(Deployment, { namespace: OPERATOR })).toEqual([]);
  expect(await admin('get', 'clusterroles,clusterrolebindings', '-o=name')).not.toMatch(
    /evenkeel|devworkspace/,
  );
  expect(await client.get(DevWorkspace, { name: 'open', namespace })).toBeDefined();
  expect(await enter(colleague, 'open')).toBe('inside\n');
});
