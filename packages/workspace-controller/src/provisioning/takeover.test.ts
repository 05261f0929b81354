import { Annotation, Attribute, DevWorkspaceOperatorConfig, Label } from '@evenkeel/devworkspace-api';
import { GLOBAL_CONFIG_NAME } from '@evenkeel/devworkspace-api/internal';
import { Deployment, Namespace, Secret } from '@evenkeel/runtime';
import { addChe, base64, createWorld, named, secret, tools } from '../world.fixture';

const SHARED = 'devworkspace-merged-git-credentials';
const textOf = (world, name) => atob(world.cluster.get(Secret, named(name)).data.credentials);
const mountedCredentials = (world, name) =>
  textOf(world, world.podSpec(name).volumes.find((volume) => volume.name === SHARED).secret.secretName);
const warningsOf = (world, name) =>
  world
    .status(name)
    .conditions.filter(({ type }) => type === 'DevWorkspaceWarning')
    .map(({ message }) => message);

describe('a pod that was taken over, with a credential for its workspace alone', () => {
  const credential = (name) => secret(name, Label.gitCredential, { data: { credentials: base64(name) } });

  /** The operator mounts the shared Secret whatever the annotation says, and records no run. */
  async function takeOver(...names) {
    const world = createWorld();
    world.cluster.seed(credential('common'));
    world.cluster.seed(credential('token'));
    for (const name of names) await world.run(name);
    await world.cluster.restart();
    const annotations = { [Annotation.mountInclude]: 'mine' };
    await world.cluster.patch(Secret, named('token'), { metadata: { annotations } });
    for (const name of names)
      await world.cluster.patch(Deployment, world.deployment(name), {
        metadata: { annotations: { 'evenkeel.dev/run': null } },
      });
    const before = world.podSpec('mine');
    await world.cluster.settle();
    await world.cluster.patch(Secret, named('token'), { data: { credentials: base64('rotated') } });
    await world.cluster.settle();
    expect(world.podSpec('mine')).toEqual(before);
    return world;
  }

  test('gets the rotated token, which a later neighbour does not', async () => {
    const world = await takeOver('mine');
    expect(mountedCredentials(world, 'mine')).toBe('common\nrotated');
    await world.run('other');
    expect(mountedCredentials(world, 'mine')).toBe('common\nrotated');
    expect(mountedCredentials(world, 'other')).toBe('common');

    const neighbour = world.podSpec('other');
    await world.setStarted('mine', false);
    expect(textOf(world, SHARED)).toBe('common');
    expect(world.podSpec('other')).toEqual(neighbour);
    await world.cluster.checkIdempotence();
  });

  test('is warned while a neighbour would get it too', async () => {
    const world = await takeOver('mine', 'other');
    expect(mountedCredentials(world, 'other')).toBe('common');
    expect(warningsOf(world, 'mine')).toEqual([expect.stringContaining('credential token is withheld')]);
    await world.setStarted('other', false);
    expect(mountedCredentials(world, 'mine')).toBe('common\nrotated');
    expect(warningsOf(world, 'mine')).toEqual([]);
  });
});

test('an automount may have the name of a persistent volume', async () => {
  const world = createWorld();
  world.cluster.seed(secret('m2', Label.mount));
  await world.run('maven', {
    components: [tools({ volumeMounts: [{ name: 'm2', path: '/m2' }] }), { name: 'm2', volume: {} }],
  });
  expect(world.podSpec('maven').containers[0].volumeMounts).toEqual(
    expect.arrayContaining([
      { name: 'claim-devworkspace', mountPath: '/m2', subPath: `${world.id('maven')}/m2` },
      { name: 'm2', mountPath: '/etc/secret/m2', readOnly: true },
    ]),
  );
});

describe("an administrator's configuration", () => {
  const containerSecurityContext = { capabilities: { add: ['SETUID'] } };
  const trusting = (value) => ({ 'evenkeel.dev/trusted-namespaces': value });

  test.each([
    ["Che's own", 'che/devworkspace-config', {}, {}, true],
    ['another beside it', 'che/other', {}, {}, false],
    ["a later CheCluster's", 'team/devworkspace-config', {}, {}, false],
    ['one in a named namespace', 'platform/gpu', trusting('a, platform'), {}, true],
    ["Che's beside a named namespace", 'che/devworkspace-config', trusting('platform'), {}, true],
    ["Che's when none is trusted", 'che/devworkspace-config', trusting(''), {}, false],
    [
      'one that is shared with others only',
      'platform/gpu',
      trusting('platform'),
      { [Annotation.allowImportFrom]: 'b' },
      false,
    ],
  ])('%s', async (_, key, ofGlobal, annotations, applies) => {
    const world = createWorld({ che: true });
    const [namespace, name] = key.split('/');
    addChe(world, 'che');
    await world.cluster.advance('2s');
    addChe(world, 'team');
    const global = { name: GLOBAL_CONFIG_NAME, namespace: 'devworkspace-controller' };
    await world.cluster.patch(DevWorkspaceOperatorConfig, global, { metadata: { annotations: ofGlobal } });
    world.cluster.seed(
      DevWorkspaceOperatorConfig.manifest({
        metadata: { namespace, name, annotations },
        config: { workspace: { containerSecurityContext } },
      }),
    );
    await world.run('build', { attributes: { [Attribute.externalConfig]: { namespace, name } } });
    expect(world.podSpec('build').containers[0].securityContext?.capabilities).toEqual(
      applies ? containerSecurityContext.capabilities : undefined,
    );
    expect(warningsOf(world, 'build')).toHaveLength(applies ? 0 : 1);
  });

  test("a Che user's own CheCluster earns nothing, even as the oldest", async () => {
    const world = createWorld({ che: true });
    const labels = { 'app.kubernetes.io/component': 'workspaces-namespace' };
    world.cluster.seed(Namespace.manifest({ metadata: { name: 'team', labels } }));
    addChe(world, 'team');
    const metadata = named('devworkspace-config');
    world.cluster.seed(
      DevWorkspaceOperatorConfig.manifest({ metadata, config: { workspace: { containerSecurityContext } } }),
    );
    await world.run('build', { attributes: { [Attribute.externalConfig]: metadata } });
    expect(world.podSpec('build').containers[0].securityContext?.capabilities).toBeUndefined();
  });
});
