import { rbacFor } from '@evenkeel/runtime';
import { resolveSettings } from '../settings/settings';
import { crdsOf } from './catalog';
import { defaultImageOf, installer } from './installer';

const settingsOf = (names: string, flags = {}) =>
  resolveSettings({ controllers: names.split(','), ...flags }, {});

test('it runs only when asked for', () => {
  expect(resolveSettings({}, {}).controllers.map(({ name }) => name)).toEqual([
    'workspace',
    'webhook-config',
    'inflight-check',
  ]);
});

test.each([
  ['workspace,installer', { installerTemplates: '.' }, 'would fight with the workspace controller'],
  ['webhook-config,installer', {}, 'would fight with webhook-config'],
  ['inflight-check', { installerTemplates: '.' }, '--installer-templates needs installer'],
  ['installer', { installerTemplates: 'absent' }, 'found neither absent/kubernetes'],
])('%s with %j is refused', (names, flags, message) => {
  expect(() => installer.create(settingsOf(names, flags))).toThrow(message);
});

test('beside workspace, it brings the CRDs and needs no right to roles or Deployments', () => {
  const settings = settingsOf('workspace,installer');
  expect(crdsOf(settings.controllers).map(({ metadata }) => metadata.name)).toEqual([
    'checlusters.org.eclipse.che',
  ]);
  const rights = (wiring) => JSON.stringify(rbacFor(installer.create(wiring)));
  expect(rights(settings)).not.toMatch(/escalate|deployments/);
  expect(rights(settingsOf('installer'))).toMatch(/escalate/);
});

test("the default image is the architecture's, and is never empty", () => {
  const env = {
    RELATED_IMAGE_devworkspace_controller: 'any',
    RELATED_IMAGE_devworkspace_controller_amd64: 'amd',
  };
  expect([defaultImageOf(env, 'x64'), defaultImageOf(env, 'arm64'), defaultImageOf({})]).toEqual([
    'amd',
    'any',
    undefined,
  ]);
  expect(() => defaultImageOf({ RELATED_IMAGE_devworkspace_controller: '' })).toThrow('is empty');
});
