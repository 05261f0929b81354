import { spawn } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from '../../packages/local-cluster/src/control-plane/free-port';
import { eventually, request } from '../support';

const LOGIN = 'tester:secret';
const HTPASSWD = 'tester:$2b$04$UON6qsHDKYza6JjlcVJUBOIV.AWlXmQfDaiuMTrVayWaoSZu3h9/C';

/** Debian's registry, over plain HTTP and behind a password. */
export async function startRegistry(address: string) {
  const folder = mkdtempSync(join(tmpdir(), 'registry-'));
  const host = `${address}:${await freePort()}`;
  const config = {
    version: '0.1',
    storage: { filesystem: { rootdirectory: join(folder, 'data') } },
    http: { addr: host },
    auth: { htpasswd: { realm: 'backups', path: join(folder, 'htpasswd') } },
  };
  writeFileSync(join(folder, 'htpasswd'), HTPASSWD);
  writeFileSync(join(folder, 'config.yml'), JSON.stringify(config));
  const server = spawn('docker-registry', ['serve', join(folder, 'config.yml')], { stdio: 'ignore' });
  server.unref();
  await eventually(() => request(`http://${host}/v2/`));
  const dockerConfig = JSON.stringify({ auths: { [host]: { auth: btoa(LOGIN) } } });
  return { host, folder, dockerConfig, stop: () => server.kill() };
}
