import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Annotation, DevWorkspace, DevWorkspaceRouting, devWorkspaceCrds } from '@evenkeel/devworkspace-api';
import { type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import {
  controllerReference,
  CustomResourceDefinition,
  Deployment,
  Ingress,
  MutatingWebhookConfiguration,
  PersistentVolumeClaim,
  Service,
} from '@evenkeel/runtime';
import { checkWorkspaces } from '@evenkeel/workspace-controller';
import { parse } from 'yaml';
import { eventually } from '../support';
import { configure, createNamespace, rollOut, startManager } from '../workspace/set-up';

// Real devfiles, with the objects that the DevWorkspace Operator made of them.

const DATA = process.env.CONFORMANCE_DATA ?? '';
const filesIn = (folder: string, prefix = '') =>
  readdirSync(join(DATA, folder))
    .filter((name) => name.startsWith(prefix))
    .map((name) => readFileSync(join(DATA, folder, name), 'utf8'));

const recordings = filesIn('recorded/workspaces').map((text) => JSON.parse(text));
const KINDS = [Deployment, DevWorkspaceRouting, Service, Ingress, PersistentVolumeClaim];
const OPTIONS = {
  images: { projectClone: 'example.test/project-clone:1' },
  trustWorkspaceAuthors: true,
  publishSecureEndpoints: true,
};

const upstreamCrds = () => filesIn('upstream/crds', 'devworkspace').map((text) => parse(text));

const replacing = (value, from, to) => JSON.parse(JSON.stringify(value).replaceAll(from, to));

/** The recording allows these lists in any order. Hook scripts are our own, and are tested by running them. */
const UNORDERED = ['containers', 'ports', 'env', 'volumes', 'volumeMounts'];
const ASSIGNED = ['clusterIP', 'clusterIPs', 'creationTimestamp'];

function comparable(value, field = '') {
  if (Array.isArray(value)) {
    const items = value.map((item) => comparable(item));
    const key = (item) => `${item.name} ${item.mountPath ?? ''}`;
    return UNORDERED.includes(field) ? items.sort((a, b) => key(a).localeCompare(key(b))) : items;
  }
  if (typeof value !== 'object' || value === null) return value;
  if (field === 'postStart' || field === 'preStop') return value.exec.command.slice(0, 2);
  const fields = Object.entries(value).filter(([key]) => !ASSIGNED.includes(key));
  return Object.fromEntries(fields.map(([key, child]) => [key, comparable(child, key)]));
}

describe.each([
  ['our CRDs', devWorkspaceCrds],
  ["the DevWorkspace Operator's CRDs", upstreamCrds],
])('under %s', (_, crds) => {
  let cluster: LocalCluster;
  let manager: Awaited<ReturnType<typeof startManager>>;
  const leftRunning = new Map();
  let foretold: Awaited<ReturnType<typeof checkWorkspaces>>;
  let foretoldByDefault: typeof foretold;
  const successful = recordings.filter(({ expected }) => expected.objects);

  async function createInput({ input }, namespace) {
    await createNamespace(cluster.client, namespace);
    const created = [];
    for (const object of input) {
      created.push(await cluster.client.create({ ...object, metadata: { ...object.metadata, namespace } }));
    }
    return created.find((object) => DevWorkspace.is(object));
  }

  /** Recreates what the operator had made, under a field manager of its name. */
  async function leaveRunning(recording) {
    const { client } = cluster;
    const namespace = `old-${recording.namespace}`;
    const owner = await createInput(recording, namespace);
    const id = `workspace${owner.metadata.uid.replaceAll('-', '').slice(0, 16)}`;
    const expected = replacing(
      replacing(recording.expected, '<id>', id),
      `"${recording.namespace}"`,
      `"${namespace}"`,
    );
    const owners = { Deployment: owner, DevWorkspaceRouting: owner };
    for (const kind of KINDS) {
      for (const { name, labels, annotations, spec } of expected.objects.filter(
        (object) => object.kind === kind.kind,
      )) {
        const ownerReferences = owners[kind.kind] && [controllerReference(owners[kind.kind])];
        const metadata = { namespace, name, labels, annotations, ownerReferences };
        const made = await client.create(kind.manifest({ metadata, spec }), {
          fieldManager: 'devworkspace-controller',
        });
        if (kind === DevWorkspaceRouting) owners.Service = owners.Ingress = made;
      }
    }
    const status = { devworkspaceId: id, phase: 'Running', mainUrl: expected.mainUrl };
    await client.patch(DevWorkspace, owner, { status }, { subresource: 'status' });
    await client.patch(DevWorkspace, owner, { metadata: { annotations: { [Annotation.startedAt]: '1' } } });
    await rollOut(client, namespace);
    leftRunning.set(recording, { owner, id, expected, before: await objectsIn(namespace) });
  }

  const objectsIn = async (namespace) =>
    (await Promise.all(KINDS.map((kind) => cluster.client.list(kind, { namespace })))).flat();

  async function expectObjects(namespace, expected) {
    const actual = await objectsIn(namespace);
    const ids = (objects) =>
      objects.map(({ kind, name, metadata }) => `${kind} ${name ?? metadata.name}`).sort();
    expect(ids(actual)).toEqual(ids(expected.objects));
    for (const { kind, name, labels = {}, annotations = {}, spec } of expected.objects) {
      const object = actual.find((candidate) => candidate.kind === kind && candidate.metadata.name === name);
      expect({ labels: {}, annotations: {}, ...object.metadata }).toMatchObject({ labels, annotations });
      expect(comparable(object.spec)).toEqual(comparable(spec));
    }
  }

  const reaches = (ref, status) =>
    eventually(
      async () => {
        await rollOut(cluster.client, ref.metadata.namespace);
        const found = await cluster.client.get(DevWorkspace, ref);
        expect(found.status).toMatchObject(status);
        return found.status;
      },
      { intervalMs: 400, timeoutMs: 100_000 },
    );

  async function expectQuietRestart() {
    manager = await startManager(cluster, OPTIONS);
    const objects =
      (await cluster.client.list(DevWorkspace)).length +
      (await cluster.client.list(DevWorkspaceRouting)).length;
    await eventually(() =>
      expect(new Set(manager.reconciles().map(({ namespace, name }) => `${namespace}/${name}`)).size).toBe(
        objects,
      ),
    );
    expect(manager.writes()).toEqual([]);
  }

  beforeAll(async () => {
    cluster = await startLocalCluster({ crds: crds() });
    // As the migration guide says: the operator's manager, which converted between versions, is gone.
    for (const plural of ['devworkspaces', 'devworkspacetemplates']) {
      const spec = { conversion: { strategy: 'None', webhook: null } };
      await cluster.client.patch(
        CustomResourceDefinition,
        { name: `${plural}.${DevWorkspace.group}` },
        { spec },
      );
    }
    await configure(cluster.client);
    // The recordings were made under admission, which one restricted workspace among them looks for.
    await cluster.client.create(
      MutatingWebhookConfiguration.manifest({ metadata: { name: 'controller.devfile.io' } }),
    );
    await Promise.all(successful.map(leaveRunning));
    foretold = await checkWorkspaces(cluster.client, OPTIONS);
    foretoldByDefault = await checkWorkspaces(cluster.client, { images: OPTIONS.images });
    manager = await startManager(cluster, OPTIONS);
  }, 600_000);

  afterAll(async () => {
    await manager?.stop();
    await cluster?.stop();
  });

  test('there are 19 recordings', () => expect(recordings).toHaveLength(19));

  test('the preflight finds that none changes, as their next starts show below', () => {
    expect(foretold).toEqual({ workspaces: expect.any(Array), findings: [], errors: [] });
    expect(foretold.workspaces).toHaveLength(successful.length);
  });

  test('by default, it finds those that lose the Ingress of a secure endpoint', () => {
    const isSecure = ({ secure, exposure = 'public' }) => secure && exposure === 'public';
    const losers = successful.filter(({ expected }) => {
      const { spec } = expected.objects.find(({ kind }) => kind === DevWorkspaceRouting.kind);
      return (
        spec.routingClass === 'basic' &&
        Object.values(spec.endpoints ?? {})
          .flat()
          .some(isSecure)
      );
    });
    expect(losers).not.toEqual([]);
    expect(foretoldByDefault.findings).toEqual(
      losers
        .map(({ namespace }) => `old-${namespace}/`)
        .sort((a, b) => a.localeCompare(b))
        .map((prefix) =>
          expect.objectContaining({
            workspace: expect.stringContaining(prefix),
            message: expect.stringMatching(/^It loses the address/),
          }),
        ),
    );
  });

  describe('a new workspace', () => {
    test.concurrent.each(recordings)('$namespace gives the same objects', async (recording) => {
      const created = await createInput(recording, recording.namespace);
      const { failed } = recording.expected;
      const status = await reaches(
        created,
        failed ? { phase: 'Failed', message: failed } : { phase: 'Running' },
      );
      const expected = replacing(recording.expected, '<id>', status.devworkspaceId);
      expect(status.mainUrl).toBe(expected.mainUrl);
      if (!failed) return expectObjects(recording.namespace, expected);
      const { findings } = await checkWorkspaces(cluster.client, {
        ...OPTIONS,
        names: [recording.namespace],
      });
      expect(findings).toMatchObject([{ verdict: 'fails', message: failed }]);
    });
  });

  describe('a workspace that the operator left running', () => {
    test.concurrent.each(successful)(
      '$namespace is adopted untouched, and is ours from its next start',
      async (recording) => {
        const { owner, id, expected, before } = leftRunning.get(recording);
        const { namespace } = owner.metadata;
        const conditions = expect.arrayContaining([
          expect.objectContaining({ type: 'Ready', status: 'True' }),
        ]);
        await reaches(owner, { phase: 'Running', devworkspaceId: id, conditions });
        const essence = (objects) => objects.map(({ metadata, spec }) => [metadata.uid, spec]);
        expect(essence(await objectsIn(namespace))).toEqual(essence(before));

        await cluster.client.patch(DevWorkspace, owner, { spec: { started: false } });
        await reaches(owner, { phase: 'Stopped' });
        // A field that only the operator wanted must not survive.
        const deployment = before.find((object) => Deployment.is(object));
        const theirs = { spec: { template: { spec: { hostname: 'theirs' } } } };
        if (deployment)
          await cluster.client.patch(Deployment, deployment, theirs, {
            fieldManager: 'devworkspace-controller',
          });
        await cluster.client.patch(DevWorkspace, owner, { spec: { started: true } });
        expect((await reaches(owner, { phase: 'Running' })).mainUrl).toBe(expected.mainUrl);
        await expectObjects(namespace, expected);
      },
    );
  });

  test('nothing logged an error, and a restart writes nothing', async () => {
    await eventually(async () => {
      const running = (await cluster.client.list(DevWorkspace)).filter(({ spec }) => spec.started);
      expect(running.filter(({ metadata }) => !metadata.annotations?.[Annotation.startedAt])).toEqual([]);
    });
    await manager.stop();
    expect(manager.errors()).toEqual([]);

    await expectQuietRestart();
  });

  test('installing our CRDs over them changes no workspace', async () => {
    await manager.stop();
    await cluster.installCrds(devWorkspaceCrds());
    await expectQuietRestart();
  });
});
