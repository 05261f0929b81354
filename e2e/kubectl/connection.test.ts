// One kubeconfig, both programs: what the servers see of kubectl, they must see of us.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ensureBinaries } from '@evenkeel/local-cluster';
import { createClient, Namespace, toYaml } from '@evenkeel/runtime';
import { authorities, selfSigned } from '../../packages/runtime/src/kubeconfig/certificates.fixture';
import { HIDDEN_NAME, Servers } from './servers';

const folder = mkdtempSync(join(tmpdir(), 'evenkeel-kubectl-'));
const servers = new Servers();
const base64 = (text) => Buffer.from(text).toString('base64');
const local = (port, scheme = 'https') => `${scheme}://127.0.0.1:${port}`;
let kubectl, ca, me, stranger, port;

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

beforeAll(async () => {
  kubectl = join(await ensureBinaries(), 'kubectl');
  [ca, stranger] = [await authorities(), await selfSigned('stranger')];
  me = await ca.issue('me');
  const hosts = [
    { type: 'ip', value: '127.0.0.1' },
    { type: 'dns', value: HIDDEN_NAME },
  ];
  const pair = await ca.issue('server', hosts);
  port = {
    api: await servers.api('api', pair),
    other: await servers.api('other', pair),
    plain: await servers.api('plain'),
    proxy: await servers.proxy(),
    tlsProxy: await servers.proxy(pair),
    strangeProxy: await servers.proxy(stranger),
    socks: await servers.socks(),
  };
  mkdirSync(join(folder, 'authorities'));
  file('authorities/root.pem', ca.root);
}, 600_000);
afterEach(() => jest.restoreAllMocks());
afterAll(() => {
  servers.close();
  rmSync(folder, { recursive: true });
});

function environmentFor({ cluster, user = { token: 't' }, save = (text) => text, env }) {
  const defaults = { server: local(port.api), 'certificate-authority-data': base64(ca.root) };
  const text = toYaml({
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: 'c', cluster: { ...defaults, ...cluster } }],
    users: [{ name: 'u', user }],
    contexts: [{ name: 'main', context: { cluster: 'c', user: 'u' } }],
    'current-context': 'main',
  });
  return { HOME: folder, KUBECONFIG: file('config', save(text)), ...env };
}

async function outcomeOf(get) {
  const name = await get().then(
    ({ metadata }) => metadata.name,
    () => undefined,
  );
  return { name, seen: servers.seen.splice(0) };
}

const ofKubectl = (env) =>
  outcomeOf(async () => {
    const { stdout } = await promisify(execFile)(kubectl, ['get', '--raw', '/api/v1/namespaces/a'], { env });
    return JSON.parse(stdout);
  });

const ofUs = (env) =>
  outcomeOf(async () => {
    jest.replaceProperty(process, 'env', env);
    const client = await createClient();
    return client.get(Namespace, { name: 'a' }).finally(() => client.close());
  });

const noCa = { 'certificate-authority-data': undefined };
const hidden = (more) => ({ server: `https://${HIDDEN_NAME}:${port.api}`, ...more });
const withPair = () => ({ 'client-certificate-data': base64(me.cert), 'client-key-data': base64(me.key) });
const crlf = (text) => text.replaceAll('\n', '\r\n');
const utf16 = (text) => Buffer.from(`\uFEFF${crlf(text)}`, 'utf16le');

const EXEC = 'client.authentication.k8s.io/v1';

/** A plugin whose token is the given expression of what it was told. */
const plugin = (token, more) => ({
  exec: {
    apiVersion: EXEC,
    interactiveMode: 'IfAvailable',
    command: process.execPath,
    args: [
      '-e',
      `const { apiVersion, kind, spec } = JSON.parse(process.env.KUBERNETES_EXEC_INFO);
       console.log(JSON.stringify({ apiVersion, kind, status: { token: ${token} } }));`,
    ],
    ...more,
  },
});
const script = (text) => plugin('', { command: '/bin/sh', args: ['-c', text] });

it.each(
  Object.entries({
    'a root CA': () => ({}),
    'an intermediate CA': () => ({ cluster: { 'certificate-authority-data': base64(ca.intermediate) } }),
    'a CA file with comments and CRLF': () => {
      file('ca.crt', crlf(`# Ours\n${stranger.cert}\nsubject=root\n${ca.root}`));
      return { cluster: { ...noCa, 'certificate-authority': 'ca.crt' } };
    },
    SSL_CERT_FILE: () => ({ cluster: noCa, env: { SSL_CERT_FILE: file('system.pem', ca.intermediate) } }),
    SSL_CERT_DIR: () => ({ cluster: noCa, env: { SSL_CERT_DIR: join(folder, 'authorities') } }),
    'a client certificate': () => ({ user: withPair() }),
    'a token file': () => ({ user: { tokenFile: file('token', 'from-file\r\n') } }),
    'a password': () => ({ user: { username: 'me', password: 'pässword' } }),
    impersonation: () => ({ user: { token: 't', as: 'viewer' } }),
    'disable-compression': () => ({ cluster: { 'disable-compression': true } }),
    'a server with no scheme': () => ({ cluster: { ...noCa, server: `127.0.0.1:${port.plain}` } }),
    'a SOCKS proxy that resolves the name': () => ({
      cluster: hidden({ 'proxy-url': local(port.socks, 'socks5') }),
    }),
    'a proxy with a password': () => ({
      cluster: hidden({ 'proxy-url': `http://me:p%40ss@127.0.0.1:${port.proxy}` }),
    }),
    "an https proxy with the cluster's CA": () => ({
      cluster: hidden({ 'proxy-url': local(port.tlsProxy) }),
    }),
    'an https proxy that is not verified': () => ({
      cluster: hidden({ ...noCa, 'proxy-url': local(port.strangeProxy), 'insecure-skip-tls-verify': true }),
    }),
    HTTPS_PROXY: () => ({ cluster: hidden(), env: { HTTPS_PROXY: `127.0.0.1:${port.proxy}` } }),
    'a proxy before a plain server': () => ({
      cluster: { ...noCa, server: local(port.plain, 'http'), 'proxy-url': local(port.proxy, 'http') },
    }),
    'a plugin that needs the exec extension': () => ({
      cluster: {
        extensions: [{ name: 'client.authentication.k8s.io/exec', extension: { audience: 'a', n: 1 } }],
      },
      user: plugin('btoa(JSON.stringify([spec.interactive, Object.entries(spec.cluster).sort()]))', {
        provideClusterInfo: true,
      }),
    }),
    'a plugin that answers in YAML': () => ({
      user: script(`printf '%s\\n' 'apiVersion: ${EXEC}' 'kind: ExecCredential' 'status: {token: t}'`),
    }),
    'an entry without a name': () => ({
      save: (text) => text.replace('users:\n', 'users:\n  - user: {}\n'),
    }),
    'an address as tls-server-name': () => ({
      cluster: hidden({ 'proxy-url': local(port.socks, 'socks5'), 'tls-server-name': '127.0.0.1' }),
    }),
    'UTF-16': () => ({ save: utf16 }),
    'UTF-16, big-endian': () => ({ save: (text) => utf16(text).swap16() }),
    'a byte-order mark and CRLF': () => ({ save: (text) => `\uFEFF${crlf(text)}` }),
    'CR line ends': () => ({ save: (text) => `# Mine\n${text}`.replaceAll('\n', '\r') }),
    'a repeated key': () => ({ save: (text) => `current-context: other\n${text}` }),
    'a second document': () => ({ save: (text) => `${text}---\n]: [\n` }),
    'insecure-skip-tls-verify: yes': () => ({
      cluster: { ...noCa, 'insecure-skip-tls-verify': true },
      save: (text) => text.replace('verify: true', 'verify: yes'),
    }),
  }),
)('connects as kubectl does with %s', async (_, setUp) => {
  const env = environmentFor(setUp());
  const expected = await ofKubectl(env);
  expect(expected.name).toBe('a');
  expect(await ofUs(env)).toEqual(expected);
});

it.each(
  Object.entries({
    'another CA': () => ({ cluster: { 'certificate-authority-data': base64(stranger.cert) } }),
    'another CA, though the machine trusts the right one': () => ({
      cluster: { 'certificate-authority-data': base64(stranger.cert) },
      env: { SSL_CERT_FILE: file('system.pem', ca.root) },
    }),
    'no CA': () => ({ cluster: noCa }),
    'a CA that is no certificate': () => ({ cluster: { 'certificate-authority-data': base64('hello') } }),
    'another name': () => ({ cluster: { 'tls-server-name': 'other.invalid' } }),
    "a proxy with a stranger's certificate": () => ({
      cluster: hidden({ 'proxy-url': local(port.strangeProxy) }),
    }),
  }),
)('sends nothing, like kubectl, with %s', async (_, setUp) => {
  const env = environmentFor(setUp());
  const nothing = { name: undefined, seen: [] };
  expect([await ofKubectl(env), await ofUs(env)]).toEqual([nothing, nothing]);
});

it.each([301, 302, 307, 308])(
  'follows a %d as kubectl does, with credentials only to the same host',
  async (status) => {
    for (const target of ['api', 'other']) {
      const server = `${local(port.api)}/${status}/${port[target]}`;
      const env = environmentFor({ cluster: { server }, user: { token: 't', ...withPair() } });
      const { name, seen } = await ofKubectl(env);
      expect([name, seen.length]).toEqual(['a', 2]);
      if (target === 'other') Object.assign(seen[1], { authorization: undefined, peer: undefined });
      expect(await ofUs(env)).toEqual({ name, seen });
    }
  },
);

it('also reads token, certificate and key files that Windows saved', async () => {
  const user = {
    tokenFile: file('token', utf16('from-file\n')),
    'client-certificate': file('me.crt', `\uFEFF${crlf(me.cert)}`),
    'client-key': file('me.key', utf16(me.key)),
  };
  const cluster = { ...noCa, 'certificate-authority': file('ca.crt', utf16(ca.root)) };
  expect((await ofUs(environmentFor({ cluster, user }))).seen).toMatchObject([
    { authorization: 'Bearer from-file', peer: 'me' },
  ]);
});
