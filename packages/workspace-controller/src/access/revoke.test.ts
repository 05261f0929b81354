import { Role, RoleBinding } from '@evenkeel/runtime';
import { SecurityContextConstraints } from '../cluster/views';
import { createWorld, named, namespace, tools, workspace } from '../world.fixture';

const storage = (type) => ({ attributes: { 'controller.devfile.io/storage-type': type } });
const subjects = (world, name = 'devworkspace-limited-rolebinding') =>
  world.cluster.get(RoleBinding, named(name))?.subjects.map((subject) => subject.name);

describe('roles', () => {
  test('a shared account stays bound while another workspace uses it', async () => {
    const world = createWorld({
      config: { workspace: { serviceAccount: { serviceAccountName: 'shared' } } },
    });
    await world.run('going', storage('ephemeral'));
    await world.run('staying', storage('ephemeral'));
    await world.remove('going');
    expect(subjects(world, 'devworkspace-default-rolebinding')).toEqual(['shared']);
  });

  test("another namespace's account of the same name neither stands in for it nor leaves with it", async () => {
    const world = createWorld();
    await world.run('going', storage('ephemeral'));
    await world.run('staying', storage('ephemeral'));
    const binding = named('devworkspace-limited-rolebinding');
    const foreign = { kind: 'ServiceAccount', name: `${world.id('going')}-sa`, namespace: 'elsewhere' };
    await world.cluster.patch(RoleBinding, binding, { subjects: [foreign] });
    await world.cluster.settle();
    expect(subjects(world)).toHaveLength(3);
    await world.remove('going');
    expect(world.cluster.get(RoleBinding, binding).subjects).toMatchObject([
      foreign,
      { name: `${world.id('staying')}-sa` },
    ]);
  });

  test('an inherited SCC is granted, and revoked with its last user', async () => {
    const attributes = { ...storage('ephemeral').attributes, 'controller.devfile.io/scc': 'builds' };
    const world = createWorld({
      config: { workspace: { defaultTemplate: { attributes, components: [tools()] } } },
    });
    await world.run('plain');
    await world.run('builder', { components: [] });
    expect(subjects(world, 'devworkspace-use-builds')).toEqual([`${world.id('builder')}-sa`]);
    expect(world.cluster.get(Role, named('devworkspace-use-builds')).rules).toMatchObject([
      { resourceNames: ['builds'], verbs: ['use'] },
    ]);
    await world.remove('builder');
    expect([world.names(Role), world.names(RoleBinding)]).toEqual([
      ['devworkspace-limited-role'],
      ['devworkspace-limited-rolebinding'],
    ]);
  });

  test('the legacy finalizer takes the account out of the SCC', async () => {
    const world = createWorld();
    world.cluster.addKind(SecurityContextConstraints);
    const scc = world.cluster.seed(
      SecurityContextConstraints.manifest({
        metadata: { name: 'builds' },
        users: ['admin', `system:serviceaccount:${namespace}:old-sa`],
      }),
    );
    const metadata = { finalizers: ['serviceaccount.controller.devfile.io'] };
    world.cluster.seed({
      ...workspace('old', { metadata, attributes: { 'controller.devfile.io/scc': 'builds' } }),
      status: { devworkspaceId: 'old' },
    });
    await world.remove('old');
    expect([world.get('old'), world.cluster.get(SecurityContextConstraints, scc).users]).toEqual([
      undefined,
      ['admin'],
    ]);
  });
});
