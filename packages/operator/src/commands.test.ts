import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineController, defineKind, defineValidator, Pod, readYaml, Type } from '@evenkeel/runtime';
import { runCommandLine } from './command-line/program';
import { defined, defineOperator } from './define-operator';
import { addManifestsCommand } from './manifests/manifests-command';

const Site = defineKind({
  group: 'example.dev',
  version: 'v1',
  kind: 'Site',
  schema: Type.Object({ spec: Type.Object({}) }),
});
const definition = {
  name: 'site-operator',
  options: Type.Object({
    domain: Type.String({ default: 'example.test', description: 'where sites are served' }),
    maxSites: Type.Integer({ default: 3, minimum: 1 }),
    zones: Type.Array(Type.String(), { default: [] }),
    strict: Type.Boolean({ default: true }),
  }),
  controllers: [defineController({ name: 'site', for: Site, reconcile: () => undefined })],
  webhooks: [
    defineValidator({ name: 'sites.example.dev', for: Site, validate: () => undefined }),
    defineValidator({ name: 'pods.example.dev', for: Pod, validate: () => undefined }),
  ],
};
const operator = defined(defineOperator(definition));

let folder: string;
beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'evenkeel-operator-'))));
afterEach(() => rmSync(folder, { recursive: true }));

async function manifests(args: string[] = [], of = operator) {
  const output = { stdout: '', stderr: '' };
  const to = (name) => ({ write: (text) => (output[name] += text) });
  const host = { env: { SITE_OPERATOR_DOMAIN: 'shell.test' }, stdout: to('stdout'), stderr: to('stderr') };
  const code = await runCommandLine(of, [addManifestsCommand], ['manifests', ...args], host);
  const objects = args.includes('--help') ? [] : readYaml(output.stdout);
  const find = (kind) => objects.find((object) => object.kind === kind);
  return { code, ...output, objects, find, pod: find('Deployment')?.spec.template.spec };
}

/** As the kubelet passes them on. */
const variablesOf = ({ containers: [{ env }] }) =>
  Object.fromEntries(env.map(({ name, value }) => [name, value?.replaceAll('$$', '$')]));

describe('settings', () => {
  test('a flag outranks the file, which outranks a variable, which outranks the default', () => {
    const config = join(folder, 'config.yaml');
    writeFileSync(config, 'domain: file.test\nmaxSites: 5\n');
    const env = {
      SITE_OPERATOR_DOMAIN: 'env.test',
      SITE_OPERATOR_MAX_SITES: '4',
      SITE_OPERATOR_ZONES: 'a,b',
    };
    expect(operator.settings({ config, domain: 'flag.test' }, env).options).toMatchObject({
      domain: 'flag.test',
      maxSites: 5,
      zones: ['a', 'b'],
      strict: true,
    });
  });

  test('a bad variable is named', () => {
    expect(() => operator.settings({}, { SITE_OPERATOR_MAX_SITES: 'many' })).toThrow(
      'SITE_OPERATOR_MAX_SITES',
    );
  });

  test('--help shows an option with its description and default', async () => {
    const { stdout } = await manifests(['--help']);
    expect(stdout.replace(/\s+/g, ' ')).toMatch(/--domain <\w+> where sites are served.*example\.test/);
  });

  test.each([
    [['--max-sites', '0'], /maxSites|max-sites/],
    [['--max-sites', '1.5'], /maxSites|max-sites/],
    [['--domian', 'x'], /unknown option '--domian'/],
    [['--namespace', 'Sites'], /not the name of a namespace/],
  ])('%j is refused in one line', async (args, cause) => {
    const { code, stdout, stderr } = await manifests(args);
    expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
    expect(stderr).toMatch(/^site-operator: [^\n]+\n$/);
    expect(stderr).toMatch(cause);
  });
});

describe('a required option', () => {
  const options = Type.Object({
    region: Type.String(),
    apiToken: Type.String({ format: 'password', minLength: 8 }),
    spareToken: Type.Optional(Type.String({ format: 'password' })),
  });
  const strict = defined(defineOperator({ ...definition, options }));

  test('is asked for in a way that works there', async () => {
    expect(() => strict.settings({}, {})).toThrow('give --region, or set SITE_OPERATOR_REGION');
    expect((await manifests([], strict)).stderr).toContain('give --region, or if it is a secret');
    expect(() => defineOperator({ ...definition, options }).parts()).toThrow('operator.with({ region })');
  });

  test('that is a password comes from a Secret, and is checked in the pod', async () => {
    const { pod } = await manifests(['--region=eu'], strict);
    const from = (key, optional) => ({ secretKeyRef: { name: 'site-operator', key, optional } });
    expect(pod.containers[0].env.filter(({ valueFrom }) => valueFrom)).toEqual([
      { name: 'SITE_OPERATOR_API_TOKEN', valueFrom: from('apiToken', false) },
      { name: 'SITE_OPERATOR_SPARE_TOKEN', valueFrom: from('spareToken', true) },
    ]);
    const inPod = (token) => strict.settings({}, { ...variablesOf(pod), SITE_OPERATOR_API_TOKEN: token });
    expect(inPod('open sesame').options).toMatchObject({ region: 'eu', apiToken: 'open sesame' });
    expect(() => inPod(undefined)).toThrow('apiToken is required');
    expect(() => inPod('short')).toThrow('apiToken must NOT have fewer than 8');
  });

  test('that is a password is never printed', async () => {
    const { code, stdout, stderr } = await manifests(['--region=eu', '--api-token=open sesame'], strict);
    expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
    expect(stderr).toContain('in the Secret site-operator/site-operator');
    expect(stderr).not.toContain('sesame');
  });
});

describe('manifests', () => {
  test("the pod gets the flags as they were typed, and none of the shell's variables", async () => {
    const { pod } = await manifests(['--zones', '$(HOME),b', '--strict=false']);
    expect(operator.settings({}, variablesOf(pod)).options).toMatchObject({
      domain: 'example.test',
      zones: ['$(HOME)', 'b'],
      strict: false,
    });
    expect(JSON.stringify(pod)).toContain('$$(HOME)');
  });

  test('the Namespace is printed only on request', async () => {
    expect((await manifests()).find('Namespace')).toBeUndefined();
    expect((await manifests(['--create-namespace'])).find('Namespace').metadata.name).toBe('site-operator');
  });

  test("users' roles gain the kind", async () => {
    const { objects } = await manifests();
    const verbsFor = (role) =>
      objects.find(({ metadata }) => metadata.labels?.[`rbac.authorization.k8s.io/aggregate-to-${role}`])
        .rules;
    expect(verbsFor('view')).toEqual([
      { apiGroups: ['example.dev'], resources: ['sites'], verbs: ['get', 'list', 'watch'] },
    ]);
    expect(verbsFor('edit')[0].verbs).toContain('create');
  });

  test("only a webhook on a built-in kind skips the operator's namespace", async () => {
    const [sites, pods] = (await manifests()).find('ValidatingWebhookConfiguration').webhooks;
    expect(sites.namespaceSelector).toEqual({});
    expect(pods.namespaceSelector.matchExpressions).toMatchObject([
      { operator: 'NotIn', values: ['site-operator'] },
    ]);
  });

  test('the webhooks keep to the watched namespaces', async () => {
    const { find } = await manifests(['--watch-namespaces=a,b']);
    const [sites, pods] = find('ValidatingWebhookConfiguration').webhooks;
    const watched = { key: 'kubernetes.io/metadata.name', operator: 'In', values: ['a', 'b'] };
    expect(sites.namespaceSelector.matchExpressions).toEqual([watched]);
    expect(pods.namespaceSelector.matchExpressions).toMatchObject([watched, { operator: 'NotIn' }]);
  });

  test('the grace period follows the drain timeout', async () => {
    const graceWith = async (timeout) =>
      (await manifests(['--drain-timeout', timeout])).pod.terminationGracePeriodSeconds;
    expect(await graceWith('2m')).toBeGreaterThan(125);
    expect((await graceWith('3m')) - (await graceWith('2m'))).toBe(60);
  });

  test("the heap follows the limit of a changed pod, and the pod's own options stay", async () => {
    const resources = { limits: { memory: '2Gi' } };
    const pod = ({ spec, ...rest }) => {
      const [container] = spec.containers;
      const env = [...container.env, { name: 'NODE_OPTIONS', value: '--enable-source-maps' }];
      return { ...rest, spec: { ...spec, containers: [{ ...container, env, resources }] } };
    };
    const printed = await manifests([], defined(defineOperator({ ...definition, pod })));
    expect(variablesOf(printed.pod).NODE_OPTIONS).toBe('--max-old-space-size=1536 --enable-source-maps');
  });

  test('an operator without webhooks gets no Service, and no right to Secrets', async () => {
    const plain = defined(defineOperator({ ...definition, webhooks: undefined }));
    const { find, stdout } = await manifests([], plain);
    expect(find('Service')).toBeUndefined();
    expect(stdout).not.toContain('secrets');
    expect((await manifests(['--cert-manager'], plain)).stderr).toContain('this operator has none');
  });

  test('a folder for Kustomize holds the same objects, and replaces only its own files', async () => {
    await manifests(['--output-dir', folder]);
    const read = (name) => readYaml(readFileSync(join(folder, name)));
    const [{ resources }] = read('kustomization.yaml');
    expect(readdirSync(folder).sort()).toEqual([...resources, 'kustomization.yaml'].sort());
    const { objects } = await manifests();
    expect(resources.flatMap(read)).toHaveLength(objects.length);
    expect(resources.flatMap(read)).toEqual(expect.arrayContaining(objects));

    expect((await manifests(['--output-dir', folder])).code).toBe(0);
    writeFileSync(join(folder, 'rbac.yaml'), 'mine');
    expect((await manifests(['--output-dir', folder])).stderr).toContain('rbac.yaml was not written by');
    expect(readFileSync(join(folder, 'rbac.yaml'), 'utf8')).toBe('mine');
  });
});
