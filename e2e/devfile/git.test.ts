import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { planAutomounts } from '@evenkeel/devfile';
import { Label } from '@evenkeel/devworkspace-api';
import { ConfigMap, Secret } from '@evenkeel/runtime';
import { workspaceOf } from '../../packages/devfile/src/workspace/workspace.fixture';

const folder = mkdtempSync(join(tmpdir(), 'evenkeel-git-'));
afterAll(() => rmSync(folder, { recursive: true }));

it('gives real git the credentials and the certificate of a host', () => {
  const labelled = (label: string) => ({ name: 'mine', labels: { [label]: 'true' } });
  const [, secret, configMap] = planAutomounts(workspaceOf(), {
    secrets: [
      Secret.manifest({
        metadata: labelled(Label.gitCredential),
        data: { credentials: btoa('https://alice:token@git.test') },
      }),
    ],
    configMaps: [
      ConfigMap.manifest({
        metadata: labelled(Label.gitTlsCredential),
        data: { host: 'https://git.test', certificate: 'PEM' },
      }),
    ],
  }).objects;
  writeFileSync(join(folder, 'credentials'), atob(secret?.data?.credentials ?? ''));
  writeFileSync(
    join(folder, 'gitconfig'),
    configMap?.data?.gitconfig?.replace('/.git-credentials', folder) ?? '',
  );
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    GIT_CONFIG_SYSTEM: join(folder, 'gitconfig'),
    GIT_TERMINAL_PROMPT: '0',
  };
  const git = (args: string, input = '') =>
    execFileSync('git', args.split(' '), { env, cwd: folder, input, encoding: 'utf8' });

  git('credential reject', 'url=https://alice:token@git.test\n');
  expect(git('credential fill', 'url=https://git.test/repository\n')).toContain(
    'username=alice\npassword=token',
  );
  expect(git('config --get-urlmatch http.sslCAInfo https://git.test/repository')).toBe(
    '/etc/config/mine/certificate\n',
  );
});
