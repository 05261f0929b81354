import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findKubeConfig, loadKubeConfig } from './kube-config';

const folder = mkdtempSync(join(tmpdir(), 'kubeconfig-'));
const path = join(folder, 'config');
writeFileSync(join(folder, 'ca.crt'), '');
afterAll(() => rmSync(folder, { recursive: true }));

function find(user, text = '') {
  const entries = `
current-context: main
contexts: [{name: main, context: {cluster: c, user: u}}]
clusters: [{name: c, cluster: {server: 'https://127.0.0.1:1/', certificate-authority: ca.crt}}]
users: [{name: u, user: ${user}}]`;
  writeFileSync(path, text || entries);
  return findKubeConfig({ path });
}

it("resolves paths from the file's folder, without client-node", async () => {
  const config = await find('{tokenFile: token, client-key: /key, exec: {command: ./login}}');
  expect(config).not.toHaveProperty('makeApiClient');
  expect(config.getCurrentCluster()).toMatchObject({
    server: 'https://127.0.0.1:1',
    caFile: join(folder, 'ca.crt'),
  });
  expect(config.getCurrentUser()).toMatchObject({
    authProvider: { config: { tokenFile: join(folder, 'token') } },
    keyFile: '/key',
    exec: { command: join(folder, 'login') },
  });
});

it("reads every field as client-node's own loader does", async () => {
  const user = '{token: t, as: a, username: u, password: p, client-certificate: c, client-key-data: k}';
  await find(user);
  const theirs = new (await import('@kubernetes/client-node')).KubeConfig();
  theirs.loadFromFile(path);
  const { clusters, users, contexts } = theirs;
  expect(await loadKubeConfig({ path })).toEqual(expect.objectContaining({ clusters, users, contexts }));
});

it('leaves an auth provider to client-node', async () => {
  const config = await find(
    "{auth-provider: {name: gcp, config: {access-token: abc, expiry: '2999-01-01'}}}",
  );
  const options = {};
  await config.applyToHTTPSOptions(options);
  expect(options.headers).toEqual({ Authorization: 'Bearer abc' });
});

it.each([
  ['{token: "hunter2" hunter2}', '', /invalid YAML \(\w+\) at line 5$/],
  ['', '```yaml\ntoken: hunter2\n```', /at line 1; check the Markdown code fence$/],
  ['{token: *hunter2}', '', /invalid YAML/],
  ['{token: [12345]}', '', /token must be a string/],
  ['', 'users: [{user: {token: hunter2}}]', /users\[0\] has no name/],
  ['', 'current-context: main', /has no context "main"/],
])('names what is wrong with %s%s, and quotes no credential', async (user, text, cause) => {
  const { name, message } = await find(user, text).catch((error) => error);
  expect([name, message]).toEqual(['KubeConfigError', expect.stringMatching(cause)]);
  expect(message).not.toMatch(/hunter2|12345/);
});
