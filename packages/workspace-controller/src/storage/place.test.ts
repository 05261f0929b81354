import { DevWorkspace, DevWorkspaceOperatorConfig, DevWorkspaceTemplate } from '@evenkeel/devworkspace-api';
import { Job, PersistentVolumeClaim } from '@evenkeel/runtime';
import { createWorld, named, tools, workspace } from '../world.fixture';

const SHARED = 'claim-devworkspace';
const storage = (type) => ({ attributes: { 'controller.devfile.io/storage-type': type } });
const claim = (name) =>
  PersistentVolumeClaim.manifest({
    metadata: named(name),
    spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
  });
const mountAt = (world, path = '/projects') => {
  const mount = world.podSpec('app').containers[0].volumeMounts.find(({ mountPath }) => mountPath === path);
  return mount && [mount.name, mount.subPath].filter(Boolean).join(':').replace(world.id('app'), 'ID');
};
const switchTo = (world, destination) =>
  world.edit('app', { metadata: { annotations: { 'evenkeel.dev/switch-storage-to': destination } } });
const cleanedClaim = (world) => world.cluster.list(Job)[0]?.spec.template.spec.volumes[0].name;

async function stopped(template = {}, settings = {}) {
  const world = createWorld({ config: { workspace: settings } });
  await world.add(DevWorkspaceTemplate.manifest({ metadata: named('base'), spec: {} }));
  await world.add(
    DevWorkspaceOperatorConfig.manifest({
      metadata: named('own'),
      config: { workspace: { pvcName: 'own' } },
    }),
  );
  await world.run('app', { parent: { kubernetes: { name: 'base' } }, ...template });
  await world.setStarted('app', false);
  return world;
}

describe.each([{}, { cleanupOnStop: true }])(
  'with the settings %j, a workspace stays on its claim after',
  (settings) => {
    const external = { attributes: { 'controller.devfile.io/devworkspace-config': named('own') } };

    test.each([
      ['a new pvcName', {}, SHARED, (world) => world.configure({ workspace: { pvcName: 'new' } })],
      ['a new legacy claim', {}, SHARED, (world) => world.add(claim('claim-che-workspace'))],
      [
        'the end of its configuration',
        external,
        'own',
        ({ cluster }) => cluster.delete(DevWorkspaceOperatorConfig, named('own')),
      ],
      ['an annotation that names any other', {}, SHARED, (world) => switchTo(world, 'database')],
    ])('%s', async (_, template, name, change) => {
      const world = await stopped(template, settings);
      await change(world);
      await world.cluster.restart();
      await world.setStarted('app', true);
      expect([world.status('app').phase, mountAt(world)]).toEqual(['Running', `${name}:ID/projects`]);
      await world.add(workspace('newcomer', { spec: { started: false } }));
      await world.remove('app');
      expect(cleanedClaim(world)).toBe(name);
    });
  },
);

describe('a start that would leave files behind', () => {
  const own = (template) => (world) => world.edit('app', { spec: { template } });
  const inherited =
    (spec) =>
    ({ cluster }) =>
      cluster.patch(DevWorkspaceTemplate, named('base'), { spec });
  const deleteClaim = ({ cluster }) => cluster.delete(PersistentVolumeClaim, named(SHARED));
  const scratch = { name: 'projects', volume: { ephemeral: true } };

  test.each([
    ['its type', own(storage('per-workspace')), 'is now per-workspace', 'storage-ID:projects'],
    ["its parent's type", inherited(storage('ephemeral')), 'is now ephemeral', 'projects'],
    ["its parent's volume", inherited({ components: [scratch] }), 'volume projects has become', 'projects'],
    [
      'one volume of two',
      own({ components: [tools(), scratch, { name: 'm2', volume: {} }] }),
      'volume projects has become',
      'projects',
    ],
    ['a deleted claim', deleteClaim, 'files, was deleted.', `${SHARED}:ID/projects`],
    [
      "a neighbour's new claim",
      async (world) => {
        await deleteClaim(world);
        await world.run('neighbour');
      },
      'was deleted and made again',
      `${SHARED}:ID/projects`,
    ],
  ])('for %s is refused, and its message gives the way to do so once', async (_, change, cause, mount) => {
    const world = await stopped();
    await change(world);
    await world.setStarted('app', true);
    const { phase, message } = world.status('app');
    expect([phase, message]).toEqual(['Failed', expect.stringContaining(cause)]);
    expect(world.deployment('app').spec.replicas).toBe(0);

    await switchTo(world, /switch-storage-to=(\S+)/.exec(message)[1]);
    await world.setStarted('app', true);
    expect([world.status('app').phase, mountAt(world)]).toEqual(['Running', mount]);
    expect(Object.keys(world.get('app').metadata.annotations).join()).not.toContain('switch');
    await world.setStarted('app', false);
    await world.setStarted('app', true);
    expect([world.status('app').phase, mountAt(world)]).toEqual(['Running', mount]);
    await world.cluster.checkIdempotence();
  });

  test('leaves a running pod as it is, until the edit is undone', async () => {
    const world = createWorld();
    await world.run('app');
    const before = world.deployment('app').spec;
    await world.edit('app', { spec: { template: storage('ephemeral') } });
    expect([world.status('app').phase, world.deployment('app').spec]).toEqual(['Running', before]);
    expect(world.get('app')).toHaveCondition('DevWorkspaceWarning', 'True', { message: /to=ephemeral/ });
    await world.edit('app', { spec: { template: { attributes: null } } });
    expect(world.status('app').message).toBe('Workspace is running');
  });

  test('is not one whose pod never had the claim', async () => {
    const world = createWorld();
    await world.add(workspace('app'));
    await world.configure({ workspace: { storageClassName: 'corrected' } });
    await deleteClaim(world);
    await world.cluster.settle();
    expect(world.cluster.get(PersistentVolumeClaim, named(SHARED)).spec.storageClassName).toBe('corrected');
    await world.edit('app', { spec: { template: storage('per-workspace') } });
    expect(mountAt(world)).toBe('storage-ID:projects');
  });
});

test('a home that has files outlasts its setting, until it is given up', async () => {
  const world = await stopped({}, { persistUserHome: { enabled: true } });
  await world.configure({ workspace: { persistUserHome: { enabled: false } } });
  await world.setStarted('app', true);
  expect(mountAt(world, '/home/user/')).toBe(`${SHARED}:ID/persistent-home`);
  await world.setStarted('app', false);
  await switchTo(world, SHARED);
  for (const started of [true, false, true]) await world.setStarted('app', started);
  expect(mountAt(world, '/home/user/')).toBeUndefined();
});

test('deletion cleans each claim that a workspace has been on', async () => {
  const world = await stopped();
  await world.run('old-neighbour');
  await world.configure({ workspace: { pvcName: 'new' } });
  await world.run('new-neighbour');
  await switchTo(world, 'new');
  await world.setStarted('app', true);
  expect(mountAt(world)).toBe('new:ID/projects');
  await world.remove('app');
  for (const name of [SHARED, 'new']) {
    expect(cleanedClaim(world)).toBe(name);
    world.cluster.markReady(Job, world.cluster.list(Job)[0]);
    await world.cluster.settle();
  }
  expect([world.get('app'), world.names(Job)]).toEqual([undefined, []]);
});

test.each([
  ['per-user', `claim ${SHARED}, which had the workspace's files, is being deleted`],
  ['per-workspace', 'Error provisioning storage: DevWorkspace PVC is being deleted'],
])('a running %s workspace fails at once when its claim is deleted', async (type, message) => {
  const world = createWorld();
  await world.run('app', storage(type));
  const [used] = world.cluster.list(PersistentVolumeClaim);
  await world.cluster.patch(PersistentVolumeClaim, used, {
    metadata: { finalizers: ['kubernetes.io/pvc-protection'] },
  });
  await world.cluster.delete(PersistentVolumeClaim, used);
  await world.cluster.settle();
  expect(world.get('app')).toHaveCondition('FailedStart', 'True', { message: new RegExp(message) });
});

describe('a workspace from before the record', () => {
  function forget(world) {
    const conditions = world.status('app').conditions.filter(({ type }) => type !== 'StorageRecorded');
    world.cluster.setStatus(DevWorkspace, named('app'), { conditions });
  }
  const recordOf = (world) => JSON.parse(world.status('app').conditions.at(-1).message);

  test.each(['per-user', 'per-workspace', 'ephemeral'])(
    'gets it from its %s Deployment, untouched',
    async (type) => {
      const world = createWorld();
      await world.run('app', storage(type));
      const [record, template] = [recordOf(world), world.deployment('app').spec.template];
      await world.configure({ workspace: { pvcName: 'new' } });
      forget(world);
      await world.cluster.restart();
      await world.cluster.settle();
      expect([recordOf(world), world.deployment('app').spec.template]).toEqual([record, template]);
    },
  );

  test('with no Deployment, stays on the claim that is configured when it is first seen', async () => {
    const world = await stopped({}, { cleanupOnStop: true });
    forget(world);
    await world.cluster.settle();
    await world.configure({ workspace: { pvcName: 'new' } });
    await world.setStarted('app', true);
    expect(mountAt(world)).toBe(`${SHARED}:ID/projects`);
  });

  test('the stored form stays as it is', async () => {
    const world = await stopped();
    const { uid } = world.cluster.get(PersistentVolumeClaim, named(SHARED)).metadata;
    expect(recordOf(world)).toEqual({
      type: 'per-user',
      claim: { name: SHARED, uid },
      directory: world.id('app'),
      volumes: ['projects'],
      formerClaims: [],
    });
  });
});
