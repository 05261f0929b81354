import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export async function listen(server: Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

/** A Traefik on loopback that loads these files, as Che's gateway does, and calls nobody else. */
export async function startTraefik(program: string, files: Record<string, string>) {
  const folder = await mkdtemp(join(tmpdir(), 'evenkeel-traefik-'));
  for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);
  const placeholder = createServer();
  const address = `127.0.0.1:${await listen(placeholder)}`;
  await once(placeholder.close(), 'close');
  const args = [
    '--global.checkNewVersion=false',
    '--global.sendAnonymousUsage=false',
    `--entryPoints.web.address=${address}`,
    `--providers.file.directory=${folder}`,
    '--log.level=ERROR',
  ];
  const child = spawn(program, args, { cwd: folder, env: {}, stdio: ['ignore', 'pipe', 'pipe'] });
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (log += text));
  const closed = once(child, 'close');
  return {
    origin: `http://${address}`,
    log: () => log,
    async stop() {
      child.kill('SIGKILL');
      await closed;
      await rm(folder, { recursive: true });
    },
  };
}
