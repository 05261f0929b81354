import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { version } from '../../package.json';
import { workspaceOptions } from '../controllers/workspace';
import { runProgram } from './program';
import { fromOperatorFlags } from '../settings/flags';
import { resolveSettings } from '../settings/settings';

const folder = fs.mkdtempSync(join(tmpdir(), 'evenkeel-flags-'));
afterAll(() => fs.rmSync(folder, { recursive: true }));

function configFile(text: string) {
  fs.writeFileSync(join(folder, 'config.yaml'), text);
  return join(folder, 'config.yaml');
}

async function evenkeel(args: string[], env = {}) {
  const printed = { stdout: '', stderr: '' };
  const stdout = { write: (text: string) => (printed.stdout += text) };
  const stderr = { write: (text: string) => (printed.stderr += text) };
  return { code: await runProgram(args, { env, stdout, stderr }), ...printed };
}

async function expectComplaint(args: string[], cause: string, env = {}) {
  const { code, stdout, stderr } = await evenkeel(args, env);
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).toMatch(/^evenkeel: [^\n]+\n$/);
  expect(stderr).toContain(cause);
}

test('--version and --help', async () => {
  expect(await evenkeel(['--version'])).toMatchObject({
    code: 0,
    stdout: `${version}\n`,
  });
  expect(await evenkeel(['run', '--help'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('--leader-elect'),
  });
});

describe('bad input gives one line', () => {
  test.each([
    ['rum', "unknown command 'rum' (Did you mean run?)"],
    ['run --namespac x', "unknown option '--namespac' (Did you mean --namespace?)"],
    ['run extra', 'too many arguments'],
    ['run --controllers nothing', 'no controller "nothing"; it has: workspace'],
    ['run --controllers workspace,', 'Expected names with commas'],
    ['run --namespace Upper\nCase', '"Upper Case" is not the name of a namespace'],
    ['run --watch-namespaces a,B', '"B" is not the name of a namespace'],
    ['run --leader-elect=yes', 'Expected true or false'],
    ['run --leader-elect --leader-election-id a/b', '"a/b" is not the name of a Lease'],
    ['run --manager-account a:b', '"a:b" is not the name of a ServiceAccount'],
    ['run --shards 257', 'Expected a whole number from 1 to 256'],
    ['run --shards 4 --leader-elect=false', '--shards needs leader election'],
    ['manifests --leader-elect=false --replicas 2', 'turn leader election on'],
    ['manifests --image a@sha256:0', 'give --project-clone-image'],
    ['manifests --metrics-cert-file a --metrics-key-file b', 'the Deployment mounts no certificate'],
    ['run --log-level loud', 'Allowed choices are debug, info, warn, error'],
    ['run --metrics-cert-file a', '--metrics-cert-file and --metrics-key-file go together'],
    ['run --config /absent.yaml', 'cannot read config /absent.yaml: ENOENT'],
    ['dev --timeout soon', 'Expected a duration'],
  ])('%j', (line, cause) => expectComplaint(line.split(' '), cause));

  test.each([
    ['a: [', 'cannot read config'],
    ['- list', 'its content must be object'],
    [
      'logLevel: loud\nworkspace: { wrokers: 2 }',
      'logLevel must be one of debug,info,warn,error; unknown setting workspace.wrokers',
    ],
    ['workspace: { schedulingGrace: 30 days }', 'workspace.schedulingGrace must be a duration such as 30s'],
  ])('the config %j', (text, cause) => expectComplaint(['run', '--config', configFile(text)], cause));

  test('a variable', () =>
    expectComplaint(['run'], 'MAX_CONCURRENT_RECONCILES must be', { MAX_CONCURRENT_RECONCILES: '0' }));
});

describe('settings', () => {
  test('outside a pod, no port is opened', () => {
    const off = { health: undefined, metrics: undefined, leaderElection: undefined };
    expect(resolveSettings({}, {})).toMatchObject({ namespace: 'devworkspace-controller', ...off });
  });

  test("the DevWorkspace Operator's Deployment gets its ports, Lease and images", () => {
    const env = {
      WATCH_NAMESPACE: '',
      MAX_CONCURRENT_RECONCILES: '7',
      RELATED_IMAGE_project_clone: 'clone:1',
    };
    const settings = resolveSettings(
      fromOperatorFlags({ enableLeaderElection: true, metricsAddr: '0.0.0.0:8443' }),
      env,
      'own',
    );
    expect(settings).toMatchObject({
      health: { address: ':6789' },
      metrics: { address: '0.0.0.0:8443', secure: true },
      leaderElection: { name: '8d217f93.devfile.io', namespace: 'own' },
    });
    expect(workspaceOptions(settings)).toMatchObject({
      namespace: 'own',
      workers: 7,
      images: { projectClone: 'clone:1' },
    });
  });

  test.each([
    ['webhook-config', '8d217f93.devfile.io'],
    ['inflight-check', 'evenkeel-inflight-check'],
  ])('the Lease of %s alone is %s', (name, lease) => {
    expect(resolveSettings({ controllers: [name], leaderElect: true }, {}).leaderElection?.name).toBe(lease);
  });

  test('shards imply leader election, and the config may come in a variable', () => {
    expect(resolveSettings({}, { EVENKEEL_CONFIG: 'shards: 8' }).leaderElection).toMatchObject({ shards: 8 });
  });

  test('a flag outranks the file, which outranks the environment', () => {
    const env = { WATCH_NAMESPACE: 'env', DEVELOPMENT_MODE: 'true', RELATED_IMAGE_pvc_cleanup_job: 'env' };
    const config = configFile(
      'namespace: file\nlogLevel: warn\nworkspace: { images: { projectClone: file } }',
    );
    const settings = resolveSettings({ config, namespace: 'flag' }, env);
    expect(settings).toMatchObject({ namespace: 'flag', log: { level: 'warn', format: 'text' } });
    expect(workspaceOptions(settings).images).toEqual({ projectClone: 'file', cleanupJob: 'env' });
    expect(resolveSettings({}, env)).toMatchObject({ namespace: 'env', watchNamespaces: undefined });
  });

  test('authors are trusted and secure endpoints published only when told', () => {
    const both = { trustWorkspaceAuthors: true, publishSecureEndpoints: true };
    const given = (flags, env = {}) => workspaceOptions(resolveSettings(flags, env));
    expect(given({})).toMatchObject({ trustWorkspaceAuthors: undefined, publishSecureEndpoints: undefined });
    expect(given(both)).toMatchObject(both);
    expect(given({}, { EVENKEEL_CONFIG: JSON.stringify(both) })).toMatchObject(both);
    expect(() =>
      given({}, { EVENKEEL_CONFIG: 'workspace: { secureEndpoints: { annotations: {} } }' }),
    ).toThrow('workspace.secureEndpoints.annotations');
  });

  test('on a simulated node, no editor is probed', async () => {
    const { probe } = workspaceOptions({ ...resolveSettings({}, {}), isSimulated: true });
    await expect(probe?.(new URL('http://127.0.0.1:1'), { signal: AbortSignal.abort() })).resolves.toBe(200);
  });
});

test('manifests prints a CRD once, though two controllers need it', async () => {
  const { stdout } = await evenkeel(['manifests', '--only', 'crds']);
  expect(stdout.match(/^ {2}name: devworkspaces\./gm)).toHaveLength(1);
});

test('manifests asks for rights that follow the flags', async () => {
  const rulesOf = async (...flags: string[]) => {
    const { stdout } = await evenkeel(['manifests', '--only=rbac', '--controllers=workspace', ...flags]);
    const objects = parseAllDocuments(stdout).map((document) => document.toJS());
    return objects.flatMap(({ metadata, rules = [] }) =>
      rules.map(({ resources }) => `${metadata.namespace ?? 'cluster'}:${resources}`),
    );
  };
  const plain = await rulesOf('--leader-elect=false');
  expect(plain).toEqual(expect.arrayContaining(['cluster:deployments', 'cluster:tokenreviews']));
  expect(plain).not.toContain('devworkspace-controller:leases');
  const narrow = await rulesOf('--watch-namespaces=team', '--metrics-secure=false');
  expect(narrow).toEqual(expect.arrayContaining(['team:deployments', 'devworkspace-controller:leases']));
  expect(narrow.filter((rule) => /^cluster:(deployments|tokenreviews)$/.test(rule))).toEqual([]);
});

test("the Deployment's pod gets the settings that manifests was given", async () => {
  const config = configFile('logLevel: warn\nworkspace: { images: { cleanupJob: tidy } }');
  const flags = ['--image=example.test:5000/ek:2', '--shards=4', '--metrics-addr=:9000', '--config', config];
  const { stdout } = await evenkeel(['manifests', '--only=workload', '--image-pull-secrets=key', ...flags]);
  const [{ args, env }] = parseAllDocuments(stdout)[0].toJS().spec.template.spec.containers;
  expect(args).toEqual(expect.arrayContaining(['run', '--leader-elect', '--shards=4']));
  expect(JSON.parse(env[0].value)).toEqual({
    logLevel: 'warn',
    metricsBindAddress: ':9000',
    metricsSecure: true,
    webhookConfig: { image: 'example.test:5000/ek:2', imagePullSecrets: ['key'] },
    workspace: { images: { projectClone: 'example.test:5000/ek-project-clone:2', cleanupJob: 'tidy' } },
  });
});
