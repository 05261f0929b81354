import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DevWorkspace, DevWorkspaceOperatorConfig, DevWorkspaceTemplate } from '@evenkeel/devworkspace-api';
import { Deployment, RoleBinding } from '@evenkeel/runtime';
import { createWorld, named, namespace } from '../world.fixture';

// What the first release's binary left on a real API server, less `managedFields`. Its workspaces have each
// storage type, hooks, automounts, git credentials, components, a proxy's password and a secure endpoint.
const objects = readFileSync(join(__dirname, 'first-release.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const workspaces = objects.filter(({ kind }) => kind === DevWorkspace.kind);

async function upgraded() {
  const [global, ...others] = objects;
  const world = createWorld({ config: global.config, options: { images: { projectClone: 'clone:1' } } });
  for (const object of others) world.cluster.seed(object);
  await world.cluster.advance('1m');
  return world;
}

test('an upgrade changes no pod, no phase and no role', async () => {
  const { cluster } = await upgraded();
  for (const [kind, field] of [
    [Deployment, ({ spec }) => spec],
    [RoleBinding, ({ subjects }) => subjects],
    [
      DevWorkspace,
      ({ status }) => [status.phase, status.conditions.some(({ type }) => /Outdated/.test(type))],
    ],
  ]) {
    const byName = (all) => Object.fromEntries(all.map((object) => [object.metadata.name, field(object)]));
    expect(byName(cluster.list(kind, { namespace }))).toEqual(
      byName(objects.filter((it) => it.kind === kind.kind)),
    );
  }
  await cluster.checkIdempotence();
});

test.each([
  ['shared-stopped', 'claim-devworkspace', ['ID/idea', 'ID/m2', 'ID/persistent-home', 'ID/projects']],
  ['tidy-stopped', 'tidy', ['ID/m2', 'ID/persistent-home', 'ID/projects']],
  ['own-stopped', 'storage-ID', ['data', 'persistent-home', 'projects']],
  ['tidy-own-stopped', 'storage-ID', ['m2', 'persistent-home', 'projects']],
])('%s starts on its files after new settings and another editor', async (name, claim, directories) => {
  const world = await upgraded();
  const workspace = { pvcName: 'other', persistUserHome: { enabled: false } };
  await world.configure({ workspace });
  await world.cluster.patch(DevWorkspaceOperatorConfig, named('tidy'), { config: { workspace } });
  const { spec } = world.cluster.get(DevWorkspaceTemplate, named('editor'));
  await world.cluster.patch(DevWorkspaceTemplate, named('editor'), {
    spec: JSON.parse(JSON.stringify(spec).replaceAll('checode', 'idea')),
  });
  await world.setStarted(name, true);

  const id = workspaces.find(({ metadata }) => metadata.name === name).status.devworkspaceId;
  const mounts = world
    .podSpec(name)
    .containers.flatMap(({ volumeMounts }) => volumeMounts)
    .filter((mount) => mount.name === claim.replace('ID', id))
    .map(({ subPath }) => subPath.replace(id, 'ID'));
  expect([world.status(name).phase, [...new Set(mounts)].sort()]).toEqual(['Running', directories]);
});
