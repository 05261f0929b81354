import {
  Annotation,
  Attribute,
  DevWorkspace,
  DevWorkspaceOperatorConfig,
  devWorkspaceCrds,
  DevWorkspaceTemplate,
  Label,
} from '@evenkeel/devworkspace-api';
import { GLOBAL_CONFIG_NAME } from '@evenkeel/devworkspace-api/internal';
import { type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import {
  type Client,
  ConfigMap,
  Deployment,
  isConditionTrue,
  Job,
  PersistentVolumeClaim,
  Pod,
} from '@evenkeel/runtime';
import { workspaceController } from '@evenkeel/workspace-controller';
import fc from 'fast-check';
import { eventually, leastPrivilege, type Spawned, spawnManager } from '../support';
import { type Place, projectsOf, startDisks } from './disks';
import { configure, createNamespace, tools, workspace } from './set-up';

// Users and administrators take random steps while the manager is killed. A saved file must be there at each
// later start, or the start be refused, until its workspace is deleted; then it must go.
// For a longer run: MODEL_SEEDS=1,2,3 MODEL_ROUNDS=200. A seed fixes the choices, not the timing.
const SEEDS = (process.env.MODEL_SEEDS ?? '1').split(',').map(Number);
const ROUNDS = Number(process.env.MODEL_ROUNDS ?? 25);

const SWITCH = 'evenkeel.dev/switch-storage-to';
const TYPES = [null, null, 'per-user', 'per-workspace', 'ephemeral'];
const GLOBAL = { namespace: 'devworkspace-controller', name: GLOBAL_CONFIG_NAME };

let cluster: LocalCluster;
let client: Client;
let disks: Awaited<ReturnType<typeof startDisks>>;
let manager: Spawned;
let kubeconfigPath: string;

function startManager() {
  const args = ['--controllers', 'workspace', '--log-level', 'debug', '--log-format', 'json'];
  manager = spawnManager(['run', '--kubeconfig', kubeconfigPath, ...args]);
}

beforeAll(async () => {
  cluster = await startLocalCluster({ crds: devWorkspaceCrds(), node: true });
  ({ client } = cluster);
  await configure(client);
  ({ kubeconfigPath } = await leastPrivilege(cluster, [workspaceController()]));
  disks = await startDisks(cluster);
  startManager();
}, 600_000);

afterAll(async () => {
  await manager?.stop('SIGKILL');
  await disks?.stop();
  await cluster?.stop();
});

/** One user, who has one workspace at a time. */
class User {
  workspace?: DevWorkspace;
  /** What the next pod must have, and all that must go with the workspace. */
  expected: string[] = [];
  saved: string[] = [];
  /** The pod that must stay, since it has the only copy. */
  onlyCopy?: Place;
  isEdited = false;
  deletion?: string;
  /** An id is used again, unless its files were orphaned. */
  orphanings = 0;

  constructor(readonly ref: { namespace: string; name: string }) {}
}

class Model {
  readonly users: User[];
  readonly steps: string[] = [];
  /** Files that must exist, and those that must not. */
  private readonly kept = new Set<string>();
  private readonly removed = new Set<string>();
  private readonly numbers: number[];
  private saves = 0;

  constructor(
    readonly seed: number,
    readonly namespaces = [`one-${seed}`, `two-${seed}`],
  ) {
    this.numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 100 * ROUNDS });
    this.users = namespaces.flatMap((namespace) =>
      ['a', 'b', 'c'].map((name) => new User({ namespace, name })),
    );
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.numbers.pop() % choices.length];
  }

  async take(who: string, steps: Record<string, () => Promise<unknown>>, names = Object.keys(steps)) {
    const name = this.pick(names);
    this.steps.push(`${who}: ${name}`);
    await steps[name]();
  }

  administrate() {
    const namespace = this.pick(this.namespaces);
    const named = (name) => ({ namespace, name });
    const settings = (workspace) =>
      client.patch(DevWorkspaceOperatorConfig, GLOBAL, { config: { workspace } });
    const toggle = async (kind, manifest) => (await client.delete(kind, manifest)) || client.create(manifest);
    const parent = (spec) => client.patch(DevWorkspaceTemplate, named('base'), { spec });
    const labels = { [Label.watchConfigMap]: 'true', [Label.mount]: 'true' };
    const size = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
    const claim = PersistentVolumeClaim.manifest({ metadata: {}, spec: size });
    const config = { workspace: { pvcName: 'external' } };
    return this.take(namespace, {
      pvcName: () => settings({ pvcName: this.pick(['first', 'second', null]) }),
      cleanupOnStop: () => settings({ cleanupOnStop: this.pick([true, false]) }),
      parentType: () => parent({ attributes: { [Attribute.storageType]: this.pick(TYPES) } }),
      parentVolume: () =>
        parent({
          components: [{ name: 'projects', volume: { ephemeral: this.pick([true, false, false]) } }],
        }),
      automount: () =>
        toggle(ConfigMap, ConfigMap.manifest({ metadata: { ...named('mounted'), labels }, data: { a: '' } })),
      externalConfig: () =>
        toggle(
          DevWorkspaceOperatorConfig,
          DevWorkspaceOperatorConfig.manifest({ metadata: named('own'), config }),
        ),
      legacyClaim: () =>
        client.modify(PersistentVolumeClaim, named('claim-che-workspace'), (found) => found ?? claim),
    });
  }

  /** Resolves once the claim has gone, for which its workspaces must let go of it. */
  async deleteClaim() {
    const claims = await client.list(PersistentVolumeClaim, { namespace: this.pick(this.namespaces) });
    const claim = this.pick(claims);
    if (!claim) return;
    const { namespace, name, uid } = claim.metadata;
    this.steps.push(`${namespace}: delete claim ${name}`);
    for (const [file, { disk }] of await disks.surviving()) if (disk === uid) this.kept.delete(file);
    for (const user of this.users) user.isEdited ||= user.ref.namespace === namespace;
    await client.delete(PersistentVolumeClaim, claim);
    await eventually(async () =>
      expect((await client.get(PersistentVolumeClaim, claim))?.metadata.uid).not.toBe(uid),
    );
  }

  act(user: User) {
    const { ref, workspace: found } = user;
    const edit = (patch) => client.patch(DevWorkspace, ref, patch);
    const remove = (propagation) => () =>
      client.delete(DevWorkspace, ref, { propagation: (user.deletion = propagation) });
    const destination = /switch-storage-to=(\S+)/.exec(found?.status.message ?? '')?.[1];
    const steps = {
      create: () => {
        const attributes = {
          ...this.pick(TYPES.map((type) => type && { [Attribute.storageType]: type })),
          ...this.pick([{}, { [Attribute.externalConfig]: { ...ref, name: 'own' } }]),
        };
        const manifest = workspace(ref.namespace, ref.name, {
          attributes,
          parent: { kubernetes: { name: 'base' } },
        });
        const annotations = this.pick([
          {},
          { [Annotation.idOverride]: `${ref.namespace}-${ref.name}${user.orphanings}` },
        ]);
        return client.create({ ...manifest, metadata: { ...ref, annotations } });
      },
      start: () => edit({ spec: { started: true } }),
      stop: () => edit({ spec: { started: false } }),
      setType: () =>
        edit({ spec: { template: { attributes: { [Attribute.storageType]: this.pick(TYPES) } } } }),
      setImage: () => edit({ spec: { template: { components: [tools({ image: this.pick(['a', 'b']) })] } } }),
      accept: () => {
        user.expected = [];
        return edit({ metadata: { annotations: { [SWITCH]: destination } }, spec: { started: true } });
      },
      delete: remove('Background'),
      deleteInForeground: remove('Foreground'),
      orphan: remove('Orphan'),
    };
    const turn = destination ? 'accept' : found?.spec.started ? 'stop' : 'start';
    const end = this.pick(['delete', 'deleteInForeground', 'orphan']);
    user.isEdited = true;
    return this.take(
      `${ref.namespace}/${ref.name}`,
      steps,
      found ? [turn, turn, turn, turn, 'setType', 'setImage', end] : ['create'],
    );
  }

  /** Waits until the workspace is at rest, and gives the place of its projects if it runs. */
  private settle(user: User): Promise<Place | undefined> {
    return eventually(async () => {
      const found = await client.get(DevWorkspace, user.ref);
      if (user.deletion) return expect(found?.status).toBeUndefined();
      user.workspace = found;
      if (!found) return undefined;
      const { phase, message, devworkspaceId } = found.status ?? {};
      expect(`${phase}: ${message}`).toMatch(found.spec.started ? /^Running/ : /^(Stopped|Failed)/);
      if (!found.spec.started) return undefined;
      const pods = await client.list(Pod, {
        namespace: user.ref.namespace,
        labels: { [Label.id]: devworkspaceId },
      });
      const own = pods.filter(({ metadata }) => !metadata.name.startsWith('cleanup-'));
      expect(own.map((pod) => isConditionTrue(pod, 'Ready'))).toEqual([true]);
      return projectsOf(client, own[0]);
    });
  }

  async check() {
    for (const user of this.users) {
      const place = await this.settle(user);
      if (user.deletion) await this.bury(user);
      else if (place) await this.work(user, place);
      else {
        if (user.workspace?.status.phase === 'Failed')
          expect(user.workspace.status.message).toMatch(/switch-storage-to=|PVC is being deleted/);
        if (!user.isEdited) expect(user.onlyCopy).toBeUndefined();
        [user.onlyCopy, user.isEdited] = [undefined, false];
      }
    }
    // The garbage collector may have a claim yet to delete.
    const files = await eventually(async () => {
      const surviving = await disks.surviving();
      expect([...this.removed].filter((file) => surviving.has(file))).toEqual([]);
      return surviving;
    });
    expect([...this.kept].filter((file) => !files.has(file))).toEqual([]);
  }

  private async work(user: User, place: Place) {
    const files = await disks.surviving();
    expect(user.expected.map((file) => [file, files.get(file)])).toEqual(
      user.expected.map((file) => [file, place]),
    );
    if (user.onlyCopy && !user.isEdited) expect(place).toEqual(user.onlyCopy);
    // The pod of an edit may be yet to come, so one is held to stay only if it was started without edits since.
    const isFresh = /: (create|start|accept)$/.test(
      this.steps.findLast((step) => step.startsWith(`${user.ref.namespace}/${user.ref.name}`)),
    );
    [user.onlyCopy, user.isEdited] = [place.isEphemeral && isFresh ? place : undefined, false];
    if (place.isEphemeral) return;
    const file = `${user.ref.namespace}/${user.ref.name}/${this.saves++}`;
    disks.save(file, place);
    for (const list of [user.expected, user.saved]) list.push(file);
    this.kept.add(file);
  }

  private async bury(user: User) {
    const { namespace } = user.ref;
    const id = user.workspace.status.devworkspaceId;
    expect(await client.get(Job, { namespace, name: `cleanup-${id}` })).toBeUndefined();
    const isOrphaned = user.deletion === 'Orphan';
    if (isOrphaned) await client.delete(Deployment, { namespace, name: id });
    for (const file of isOrphaned ? [] : user.saved) {
      this.kept.delete(file);
      this.removed.add(file);
    }
    const next = new User(user.ref);
    next.orphanings = user.orphanings + Number(isOrphaned);
    this.users[this.users.indexOf(user)] = next;
  }

  async round() {
    const kill = this.pick(['before', 'during', 'never', 'never', 'never', 'never']);
    if (kill !== 'never') this.steps.push(`kill ${kill}`);
    if (this.pick([true, ...Array(9).fill(false)])) await this.deleteClaim();
    if (kill === 'before') await manager.stop('SIGKILL');
    await this.administrate();
    for (const user of this.users) if (this.pick([true, true, false])) await this.act(user);
    if (kill === 'during') await manager.stop('SIGKILL');
    if (kill !== 'never') startManager();
    await this.check();
  }

  async deleteAll() {
    for (const user of this.users.filter(({ workspace }) => workspace))
      await client.delete(DevWorkspace, user.ref, { propagation: (user.deletion = 'Background') });
    await this.check();
    expect(this.removed.size).toBeGreaterThan(0);
  }
}

test.each(SEEDS)(
  'a saved file stays until its workspace is deleted, and then goes (seed %i)',
  async (seed) => {
    const model = new Model(seed);
    for (const namespace of model.namespaces) {
      await createNamespace(client, namespace);
      await client.create(DevWorkspaceTemplate.manifest({ metadata: { namespace, name: 'base' }, spec: {} }));
    }
    try {
      for (let round = 0; round < ROUNDS; round++) await model.round();
      await model.deleteAll();
    } catch (cause) {
      throw new Error(`${cause.message}\n\nThe steps were:\n${model.steps.join('\n')}`, { cause });
    }
  },
  ROUNDS * 20_000,
);
