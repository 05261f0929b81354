import { Annotation, Label } from '@evenkeel/devworkspace-api';
import { ConfigMap, PersistentVolumeClaim, Secret } from '@evenkeel/runtime';
import { container, mountAt, render, workspaceOf } from '../workspace/workspace.fixture';
import { type AutomountInputs, planAutomounts } from './automounts';

type Texts = Record<string, string>;
const { mountAs, mountPath, mountAccessMode, mountInclude, mountExclude, mountOnStart } = Annotation;

const meta = (name: string, annotations: Texts, label: string = Label.mount) => ({
  name,
  annotations,
  labels: { [label]: 'true' },
});
const configMap = (name: string, annotations: Texts = {}, data: Texts = { key: 'value' }, label?: string) =>
  ConfigMap.manifest({ metadata: meta(name, annotations, label), data });
const secret = (name: string, annotations: Texts = {}, data: Texts = { key: '' }, label?: string) =>
  Secret.manifest({ metadata: meta(name, annotations, label), data });
const claim = (name: string, annotations: Texts = {}) =>
  PersistentVolumeClaim.manifest({ metadata: meta(name, annotations) });
const credential = (name: string, annotations: Texts = {}) =>
  secret(name, annotations, { credentials: btoa(`https://${name}@git.test`) }, Label.gitCredential);

const plan = (inputs: AutomountInputs, name = 'demo') => planAutomounts(workspaceOf({}, { name }), inputs);
const mounted = (inputs: AutomountInputs) => render({ components: [container('tools')] }, inputs);

it('mounts objects as directories, files and variables', async () => {
  const { pod, main } = await mounted({
    configMaps: [
      configMap('files', { [mountAs]: 'subpath', [mountPath]: '/etc/', [mountAccessMode]: '0444' }),
      configMap('other', {}, {}, 'other'),
    ],
    secrets: [secret('ca.crt'), secret('variables', { [mountAs]: 'env' })],
    claims: [claim('data', { [mountPath]: '[{"path": "/m2", "subPath": "maven"}]' })],
  });
  expect(mountAt(main, '/etc/key')).toEqual({
    name: 'files',
    mountPath: '/etc/key',
    subPath: 'key',
    readOnly: true,
  });
  expect(pod?.volumes).toContainEqual({ name: 'files', configMap: { name: 'files', defaultMode: 0o444 } });
  expect(mountAt(main, '/etc/secret/ca.crt')?.name).toMatch(/^ca-crt-[0-9a-f]{20}$/);
  expect(mountAt(main, '/m2')).toMatchObject({ name: 'data', subPath: 'maven' });
  expect(mountAt(main, '/etc/config/other')).toBeUndefined();
  expect(main?.envFrom).toEqual([{ secretRef: { name: 'variables' } }]);
});

it('projects objects that share a directory', () => {
  const { entries } = plan({
    configMaps: [configMap('a', { [mountPath]: '/x' })],
    secrets: [secret('b', { [mountPath]: '/x', [mountAccessMode]: '256' })],
  });
  expect(entries.map(({ volume }) => volume?.projected?.sources)).toEqual([
    [
      { configMap: { name: 'a' } },
      { secret: { name: 'b', items: [{ key: 'key', path: 'key', mode: 0o400 }] } },
    ],
  ]);
});

it.each([
  [{ [mountInclude]: 'other, de*' }, 1],
  [{ [mountInclude]: '*em*' }, 1],
  [{ [mountInclude]: 'dem' }, 0],
  [{ [mountInclude]: '*', [mountExclude]: '*mo' }, 0],
])('selects by workspace name: %j', (annotations, count) => {
  expect(plan({ secrets: [secret('a', annotations)] }).entries).toHaveLength(count);
});

it.each<[string, AutomountInputs]>([
  [
    "from (configmap 'a', secret 'b') have the same mount path",
    {
      configMaps: [configMap('a', { [mountAs]: 'subpath', [mountPath]: '/x' })],
      secrets: [secret('b', { [mountPath]: '/x/key' })],
    },
  ],
  [
    "from secret 'a' and pvc 'b' have the same mount path",
    { secrets: [secret('a', { [mountPath]: '/tmp/b' })], claims: [claim('b')] },
  ],
  [
    "volume projects in container tools has same mountpath as auto-mounted volume from secret 'a'",
    { secrets: [secret('a', { [mountPath]: '/projects' })] },
  ],
  [
    "DevWorkspace volume 'claim-devworkspace' conflicts with automounted volume from pvc 'claim-devworkspace'",
    { claims: [claim('claim-devworkspace')] },
  ],
  ['collides with system path /etc/', { secrets: [secret('a', { [mountAs]: 'file', [mountPath]: '/etc' })] }],
  ["value '777' parsed to 1411 (octal)", { secrets: [secret('a', { [mountAccessMode]: '777' })] }],
  ['could not find key credentials in secret a', { secrets: [secret('a', {}, {}, Label.gitCredential)] }],
  [
    'must each be one line',
    { configMaps: [configMap('a', {}, { certificate: '', host: 'a"]\n[core' }, Label.gitTlsCredential)] },
  ],
])('fails with: %s', async (message, inputs) => {
  await expect(mounted(inputs)).rejects.toThrow(message);
});

describe('the hash', () => {
  it('ignores new content, but not a new mount', () => {
    const hashOf = (...configMaps: ReturnType<typeof configMap>[]) => plan({ configMaps }).hash;
    expect(hashOf(configMap('a', {}, { new: 'content' }))).toBe(hashOf(configMap('a')));
    expect(hashOf(configMap('a'), configMap('b'))).not.toBe(hashOf(configMap('a')));
  });

  it('holds while objects marked mount-on-start arrive', async () => {
    const waits = { [mountOnStart]: 'true' };
    const secrets = [secret('early', waits), secret('variables', { ...waits, [mountAs]: 'env' })];
    const { pod: runningPod } = await mounted({ secrets });
    const later = [...secrets, secret('late', waits), credential('late-token', waits)];
    expect(plan({ secrets: later, runningPod }).hash).toBe(plan({ secrets }).hash);
    expect(plan({ secrets: later }).hash).not.toBe(plan({ secrets }).hash);
  });
});

describe('git', () => {
  const generated = (inputs: AutomountInputs, name?: string) =>
    Object.fromEntries(
      plan(inputs, name).objects.map(({ metadata, data }) => [
        metadata.name,
        data?.gitconfig ?? atob(data?.credentials ?? ''),
      ]),
    );

  it('merges credentials, certificates and the base configuration', async () => {
    const inputs = {
      secrets: [credential('b'), credential('a')],
      configMaps: [
        configMap(
          'tls',
          { [mountPath]: '/tls' },
          { certificate: 'PEM', host: 'https://git.test' },
          Label.gitTlsCredential,
        ),
        configMap(
          'base',
          { [mountAs]: 'subpath', [mountPath]: '/etc' },
          { gitconfig: '[user]\nname = Alice' },
        ),
      ],
    };
    expect(generated(inputs)).toMatchObject({
      'devworkspace-merged-git-credentials': 'https://a@git.test\nhttps://b@git.test',
      'devworkspace-gitconfig': expect.stringContaining(
        'name = Alice\n[http "https://git.test"]\n    sslCAInfo = "/tls/certificate"',
      ),
    });
    expect(mountAt((await mounted(inputs)).main, '/etc/gitconfig')?.name).toBe('devworkspace-gitconfig');
  });

  it("keeps one workspace's credentials out of the namespace's objects", () => {
    const secrets = [credential('all'), credential('one', { [mountInclude]: 'special' })];
    expect(generated({ secrets })['devworkspace-merged-git-credentials']).toBe('https://all@git.test');
    expect(generated({ secrets }, 'special')).not.toHaveProperty('devworkspace-merged-git-credentials');
    expect(generated({ secrets }, 'special')['ws1-git-credentials']).toContain('https://one@');
  });
});
