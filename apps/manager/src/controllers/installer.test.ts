import { rbacFor } from '@evenkeel/runtime';
import { installationFor } from '../manifests/installation';
import { resolveSettings } from '../settings/settings';
import { crdsOf } from './catalog';
import { defaultImageOf, installer } from './installer';
import { defaultBundle } from './installer-bundle';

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

test('the manager that it deploys gets the helper images and pull secrets that `manifests` was given', () => {
  const podOf = (objects) => objects.find(({ kind }) => kind === 'Deployment').spec.template.spec;
  const envOf = (pod) => Object.fromEntries(pod.containers[0].env.map(({ name, value }) => [name, value]));
  const image = 'example.test/evenkeel@sha256:00';
  const flags = { controllers: ['installer'], image, projectCloneImage: 'clone:2', imagePullSecrets: ['a'] };
  const wiring = resolveSettings({ controllers: ['installer'] }, envOf(podOf(installationFor(flags))));

  const { kubernetes, imageVariables } = defaultBundle(wiring, false, image);
  const pod = podOf(kubernetes.map(({ manifest }) => manifest));
  expect(imageVariables.map((name) => envOf(pod)[name])).toEqual([image, 'clone:2', 'clone:2']);
  expect(pod.imagePullSecrets).toEqual([{ name: 'a' }]);
  expect(resolveSettings({}, envOf(pod)).given).toEqual({ webhookConfig: { imagePullSecrets: ['a'] } });
});
