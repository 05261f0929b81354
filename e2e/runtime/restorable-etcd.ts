import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensureBinaries } from '@evenkeel/local-cluster';
import { etcdFlags, toArguments } from '../../packages/local-cluster/src/control-plane/flags';
import { freePort } from '../../packages/local-cluster/src/control-plane/free-port';
import { Program } from '../../packages/local-cluster/src/process/program';

/** An etcd whose data can be copied and put back, as a restore without a revision bump does. */
export async function startRestorableEtcd() {
  const folder = await mkdtemp(join(tmpdir(), 'evenkeel-etcd-'));
  const [data, backup] = [join(folder, 'etcd'), join(folder, 'backup')];
  const [url, peerUrl] = [`http://127.0.0.1:${await freePort()}`, `http://127.0.0.1:${await freePort()}`];
  const options = {
    path: join(await ensureBinaries(), 'etcd'),
    args: toArguments({ ...etcdFlags(data, url, peerUrl), 'unsafe-no-fsync': false }),
    logFile: join(folder, 'etcd.log'),
  };
  let program = new Program(options);
  async function copyWhileDown(from, to) {
    await program.kill();
    await rm(to, { recursive: true, force: true });
    await cp(from, to, { recursive: true });
    program = new Program(options);
  }
  return {
    url,
    backUp: () => copyWhileDown(data, backup),
    restore: () => copyWhileDown(backup, data),
    stop: () => program.kill().then(() => rm(folder, { recursive: true })),
  };
}
