import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFile, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { NODE_ADDRESS, NODE_FOLDER } from './environment';

/** Serves a repository of these files to pods, over git's plain-file protocol. Resolves to its URL. */
export async function serveRepository(files: Record<string, string>): Promise<string> {
  const cwd = mkdtempSync(join(NODE_FOLDER, 'repository-'));
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.test'];
  const git = (...args: string[]) => execFileSync('git', [...identity, ...args], { cwd });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  git('init', '--initial-branch=main');
  git('add', '.');
  git('commit', '-m', 'first');
  git('update-server-info');

  const server = createServer(({ url = '' }, response) => {
    const path = join(cwd, '.git', new URL(url, 'http://git').pathname);
    readFile(path, (error, content) => response.writeHead(error ? 404 : 200).end(content));
  }).unref();
  await new Promise<void>((resolve) => server.listen(0, NODE_ADDRESS, resolve));
  return `http://${NODE_ADDRESS}:${(server.address() as AddressInfo).port}/`;
}
