import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createClient } from '../client/create-client';
import { Namespace } from '../kind/built-in';
import { findKubeConfig } from './kube-config';

// This suite runs without jest's flag for ES modules, as most users' tests do.

const folder = mkdtempSync(join(tmpdir(), 'kubeconfig-'));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => jest.restoreAllMocks());

function file(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const configOf = (user, cluster = {}) => ({
  'current-context': 'main',
  contexts: [{ name: 'main', context: { cluster: 'c', user: 'u' } }],
  clusters: [{ name: 'c', cluster: { server: 'https://127.0.0.1:1', ...cluster } }],
  users: [{ name: 'u', user }],
});
const findIn = (text) => findKubeConfig({ path: file('config', text) });
const find = (config) => findIn(JSON.stringify(config));

it.each([
  ['JSON indented with tabs', (config) => JSON.stringify(config, null, '\t')],
  [
    'a byte order mark and CRLF',
    (config) => `\uFEFF${JSON.stringify(config, null, 2).replaceAll('\n', '\r\n')}`,
  ],
  ['a closing ---', (config) => `---\n${JSON.stringify(config)}\n---\n`],
])('reads %s', async (_, format) => {
  expect((await findIn(format(configOf({ token: 't' })))).getCurrentUser().token).toBe('t');
});

it('merges the files in KUBECONFIG: the first to set something wins, and absent or empty ones do not count', async () => {
  const files = [
    join(folder, 'absent'),
    file('empty', ''),
    file('first', 'users: [{name: u, user: {token: first}}]'),
    file('second', JSON.stringify(configOf({ token: 'second', as: 'other' }))),
    file('third', 'current-context: other'),
  ];
  jest.replaceProperty(process, 'env', { KUBECONFIG: files.join(delimiter) });
  expect((await findKubeConfig()).getCurrentUser()).toEqual({ name: 'u', token: 'first' });
});

it('prefers embedded certificates to files', async () => {
  const both = (field) => ({ [field]: 'file', [`${field}-data`]: 'data' });
  const user = { ...both('client-certificate'), ...both('client-key') };
  const config = await find(configOf(user, both('certificate-authority')));
  expect(config.getCurrentUser()).toEqual({ name: 'u', certData: 'data', keyData: 'data' });
  expect(config.getCurrentCluster()).toMatchObject({ caData: 'data', caFile: undefined });
});

it.each([
  ['a user that is not defined', { ...configOf({}), users: [] }, 'has no user "u" for context "main"'],
  ['groups that are no list', configOf({ as: 'a', 'as-groups': 'g' }), 'as-groups must be a list of strings'],
])('refuses %s', async (_, config, message) => {
  await expect(find(config)).rejects.toThrow(message);
});

it('impersonates in full, even over plain HTTP, where it sends no token', async () => {
  const server = createServer(({ headersDistinct: headers }, response) =>
    response.end(JSON.stringify({ ...Namespace.manifest({ metadata: { name: 'a' } }), headers })),
  );
  await once(server.unref().listen(0, '127.0.0.1'), 'listening');
  const user = {
    token: 't',
    as: 'viewer',
    'as-uid': '7',
    'as-groups': ['a', 'b'],
    'as-user-extra': { 'acme.test/scopes': ['view'] },
  };
  const kubeConfig = await find(configOf(user, { server: `http://127.0.0.1:${server.address().port}` }));
  const client = await createClient({ kubeConfig });
  const { headers } = await client.get(Namespace, { name: 'a' }).finally(() => {
    client.close();
    server.close();
  });
  expect(headers).toMatchObject({
    'impersonate-user': ['viewer'],
    'impersonate-uid': ['7'],
    'impersonate-group': ['a', 'b'],
    'impersonate-extra-acme.test%2fscopes': ['view'],
  });
  expect(headers).not.toHaveProperty('authorization');
});
