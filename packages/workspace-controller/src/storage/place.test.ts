import { DevWorkspace, DevWorkspaceOperatorConfig, DevWorkspaceTemplate } from '@evenkeel/devworkspace-api';
import { Deployment, Job, PersistentVolumeClaim } from '@evenkeel/runtime';
import { createWorld, named, secret, tools, workspace } from '../world.fixture';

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

function forget(world) {
  const conditions = world.status('app').conditions.filter(({ type }) => type !== 'StorageRecorded');
  world.cluster.setStatus(DevWorkspace, named('app'), { conditions });
}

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

describe('a volume that has files', () => {
  const withVolume = (name, path = '/m2') => ({
    components: [tools({ volumeMounts: [{ name, path }] }), { name, volume: {} }],
  });
  const sidecar = (name) => ({
    components: [
      { ...withVolume(name).components[0], name: 'sidecar' },
      { name, volume: {} },
    ],
  });
  const emptied = { spec: { volumes: [{ name: SHARED, persistentVolumeClaim: null, emptyDir: {} }] } };

  test.each([
    ['renamed', withVolume('maven'), 'm2'],
    ['removed', { components: [tools()] }, 'm2'],
    ['no longer mounted', { components: [tools(), { name: 'm2', volume: {} }] }, 'm2'],
    ['overridden', { attributes: { 'pod-overrides': emptied } }, 'm2, projects'],
    [
      'that of the sources, and they are not mounted',
      {
        components: [
          tools({ mountSources: false, volumeMounts: [{ name: 'm2' }] }),
          { name: 'm2', volume: {} },
        ],
      },
      'projects',
    ],
  ])('refuses the start if it is %s, until that is said to be on purpose', async (_, template, lost) => {
    const world = await stopped(withVolume('m2'));
    await world.edit('app', { spec: { template } });
    await world.setStarted('app', true);
    expect(world.status('app').message).toContain(`no container mounts its volume ${lost} any more`);
    await switchTo(world, SHARED);
    for (const started of [true, false, true]) await world.setStarted('app', started);
    expect(world.status('app').phase).toBe('Running');
  });

  test('may move to another path', async () => {
    const world = await stopped(withVolume('m2'));
    await world.edit('app', { spec: { template: withVolume('m2', '/maven') } });
    await world.setStarted('app', true);
    expect([world.status('app').phase, mountAt(world, '/maven')]).toEqual(['Running', `${SHARED}:ID/m2`]);
  });

  describe.each([
    ['its own record', false, {}],
    ['its own record and no objects', false, { cleanupOnStop: true }],
    ['a record from its Deployment', true, {}],
    ['a record from its devfile', true, { cleanupOnStop: true }],
  ])('with %s', (_, isUpgraded, settings) => {
    async function renamedIn(reference, spec = sidecar('new')) {
      const world = createWorld({ config: { workspace: settings } });
      await world.add(DevWorkspaceTemplate.manifest({ metadata: named('import'), spec: sidecar('old') }));
      await world.run('app', reference);
      await world.cluster.patch(PersistentVolumeClaim, named(SHARED), { spec: { volumeName: 'disk' } });
      await world.setStarted('app', false);
      if (isUpgraded) forget(world);
      await world.cluster.settle();
      await world.cluster.patch(DevWorkspaceTemplate, named('import'), { spec });
      for (const started of [true, false, true]) await world.setStarted('app', started);
      return world.status('app');
    }
    const kubernetes = { name: 'import' };

    test('is not renamed by a parent', async () => {
      expect((await renamedIn({ parent: { kubernetes } })).message).toContain('its volume old any more');
    });

    test("goes with its contribution, as an editor's does", async () => {
      const contributions = [{ name: 'editor', kubernetes }];
      expect((await renamedIn({ spec: { contributions } })).phase).toBe('Running');
    });

    test('may be made ephemeral by its contribution, but not by a parent', async () => {
      const components = sidecar('old').components.map((it) =>
        it.volume ? { ...it, volume: { ephemeral: true } } : it,
      );
      const contributions = [{ name: 'editor', kubernetes }];
      expect((await renamedIn({ spec: { contributions } }, { components })).phase).toBe('Running');
      expect((await renamedIn({ parent: { kubernetes } }, { components })).message).toContain(
        'volume old has become ephemeral',
      );
    });
  });

  test('is not covered by an automount that spells its path otherwise', async () => {
    const world = await stopped();
    const annotations = { 'controller.devfile.io/mount-path': '/projects/' };
    await world.add(secret('cover', 'controller.devfile.io/mount-to-devworkspace', { annotations }));
    await world.setStarted('app', true);
    expect(world.status('app').message).toContain('has same mountpath');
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

  test.each(['per-user', 'per-workspace'])(
    'with no Deployment, is not moved off its %s claim by its parent',
    async (type) => {
      const world = createWorld({ config: { workspace: { cleanupOnStop: true } } });
      await world.add(DevWorkspaceTemplate.manifest({ metadata: named('base'), spec: storage(type) }));
      await world.run('app', { parent: { kubernetes: { name: 'base' } } });
      const [used] = world.cluster.list(PersistentVolumeClaim);
      await world.cluster.patch(PersistentVolumeClaim, used, { spec: { volumeName: 'disk' } });
      await world.setStarted('app', false);
      forget(world);
      await world.cluster.settle();
      await world.cluster.patch(DevWorkspaceTemplate, named('base'), { spec: storage('ephemeral') });
      await world.setStarted('app', true);
      expect(world.status('app').message).toContain('is now ephemeral');
      await switchTo(world, 'ephemeral');
      await world.setStarted('app', true);
      expect(world.status('app').phase).toBe('Running');
    },
  );

  test('with no Deployment, notices that its claim is made again, and never deletes it on a presumption', async () => {
    const upgraded = async () => {
      const world = await stopped({}, { cleanupOnStop: true });
      await world.cluster.patch(PersistentVolumeClaim, named(SHARED), { spec: { volumeName: 'disk' } });
      forget(world);
      await world.cluster.settle();
      return world;
    };
    const [replaced, removed] = [await upgraded(), await upgraded()];
    await replaced.cluster.delete(PersistentVolumeClaim, named(SHARED));
    await replaced.run('neighbour');
    await replaced.setStarted('app', true);
    expect(replaced.status('app').message).toContain('was deleted and made again');
    await removed.remove('app');
    expect([cleanedClaim(removed), removed.names(PersistentVolumeClaim)]).toEqual([SHARED, [SHARED]]);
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

describe('a workspace that is restored with a new uid and no status', () => {
  async function lost(type, settings) {
    const world = await stopped(storage(type), settings);
    const [id, { metadata }] = [world.id('app'), world.get('app')];
    const claims = world.names(PersistentVolumeClaim);
    await world.cluster.delete(DevWorkspace, named('app'), { propagation: 'Orphan' });
    await world.cluster.settle();
    return { world, id, claims, metadata };
  }

  describe.each(['per-user', 'per-workspace'])('has its %s files again, until it is deleted,', (type) => {
    test.each([
      ['by its Deployment', {}, 'finalizers'],
      ['by its annotation', { cleanupOnStop: true }, 'annotations'],
    ])('%s', async (_, settings, field) => {
      const { world, id, claims, metadata } = await lost(type, settings);
      await world.run('app', { metadata: { [field]: metadata[field] }, ...storage(type) });
      expect(world.status('app')).toMatchObject({ phase: 'Running', devworkspaceId: id });
      expect(world.names(PersistentVolumeClaim)).toEqual(claims);
      await world.cluster.checkIdempotence();
      await world.remove('app');
      expect([DevWorkspace, Deployment, PersistentVolumeClaim].flatMap(world.names)).toEqual([]);
    });
  });

  async function restored(type, change, fields = {}) {
    const { world, metadata } = await lost(type, { cleanupOnStop: true });
    // As in a backup that was taken while the workspace existed.
    for (const { metadata: ref } of world.cluster.list(PersistentVolumeClaim)) {
      await world.cluster.patch(PersistentVolumeClaim, ref, { metadata: { annotations: null } });
    }
    await change(world);
    await world.add(
      workspace('app', { metadata: { annotations: metadata.annotations }, ...storage(type), ...fields }),
    );
    return world;
  }
  const rename = (world) => world.configure({ workspace: { pvcName: 'new' } });

  test('returns to its claim after a new pvcName', async () => {
    expect(mountAt(await restored('per-user', rename))).toBe(`${SHARED}:ID/projects`);
  });

  test.each(['per-user', 'per-workspace'])('is not moved off its %s claim by another type', async (type) => {
    const world = await restored(type, () => {}, storage('ephemeral'));
    expect(world.status('app').message).toContain('storage type or workspace.pvcName has changed');
    await switchTo(world, 'ephemeral');
    for (const started of [true, false, true]) await world.setStarted('app', started);
    expect(world.status('app').phase).toBe('Running');
  });

  test('is refused a claim that only its annotation vouches for', async () => {
    const world = await restored('per-user', async (world) => {
      await world.cluster.patch(PersistentVolumeClaim, named(SHARED), { metadata: { labels: null } });
      await rename(world);
    });
    expect(world.status('app').message).toContain(`files are on claim ${SHARED}, but`);
    await world.configure({ workspace: { pvcName: SHARED } });
    await world.setStarted('app', true);
    expect(mountAt(world)).toBe(`${SHARED}:ID/projects`);
  });

  test("finds an orphan's files by its id after a new pvcName", async () => {
    const { world, id } = await lost('per-user', { cleanupOnStop: true });
    await rename(world);
    await world.run('app', {
      metadata: { annotations: { 'controller.devfile.io/devworkspace_id_override': id } },
    });
    expect(mountAt(world)).toBe(`${SHARED}:ID/projects`);
  });

  test('is neither a copy under another name, nor a new one of the same', async () => {
    const { world, id, metadata } = await lost('per-user');
    await world.run('copy', {
      metadata: { annotations: metadata.annotations, finalizers: metadata.finalizers },
    });
    await world.run('app');
    expect([world.id('copy'), world.id('app')]).not.toContain(id);
  });
});

test('a claim that was disowned to keep it stays so', async () => {
  const world = await stopped(storage('per-workspace'));
  const [own] = world.cluster.list(PersistentVolumeClaim);
  await world.cluster.patch(PersistentVolumeClaim, own, { metadata: { ownerReferences: null } });
  await world.setStarted('app', true);
  await world.remove('app');
  expect(world.names(PersistentVolumeClaim)).toEqual([own.metadata.name]);
});

test('a stopped workspace whose manifest was replaced is still cleaned', async () => {
  const world = await stopped();
  await world.edit('app', { metadata: { finalizers: null } });
  await world.remove('app');
  expect(world.names(PersistentVolumeClaim)).toEqual([]);
});
