// An operator that runs outside a pod, as under `dev`, answers on a socket that only its own user can open.

import { existsSync, lstatSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { jsonHash, type KubeConfigLike } from '@evenkeel/runtime';

export const LOCAL_AUDIENCE = 'this machine';

/** Not `TMPDIR`, which may differ between two terminals, or be too long for a socket's path. */
const ROOT = '/tmp';
const PREFIX = 'evenkeel-explain-';
const SOCKET = 'socket';

/** A folder for one process's socket. */
interface Place {
  readonly folder: string;
  readonly id: string;
  readonly pid: number;
}

function idOf(operator: string, kubeConfig: KubeConfigLike): string {
  return jsonHash([operator, kubeConfig.getCurrentCluster()?.server]).slice(0, 12);
}

/** This user's alone, since anyone may make a folder of such a name. */
function places(): Place[] {
  return (existsSync(ROOT) ? readdirSync(ROOT) : []).flatMap((name) => {
    if (!name.startsWith(PREFIX)) return [];
    const folder = join(ROOT, name);
    const stats = lstatSync(folder, { throwIfNoEntry: false });
    const [id = '', pid] = name.slice(PREFIX.length).split('-');
    const isOurs = stats?.isDirectory() && stats.uid === process.getuid?.() && (stats.mode & 0o077) === 0;
    return isOurs && Number(pid) > 0 ? { folder, id, pid: Number(pid) } : [];
  });
}

function isAlive({ pid }: Place): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

function remove(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
}

/** It also clears away those of processes that were killed. */
export function newSocket(operator: string, kubeConfig: KubeConfigLike): { path: string; remove(): void } {
  for (const place of places()) if (!isAlive(place)) remove(place.folder);
  const folder = mkdtempSync(join(ROOT, `${PREFIX}${idOf(operator, kubeConfig)}-${process.pid}-`));
  return { path: join(folder, SOCKET), remove: () => remove(folder) };
}

/** Those of this operator's processes on that cluster. */
export function localSockets(operator: string, kubeConfig: KubeConfigLike): { path: string; pid: number }[] {
  return places()
    .filter((place) => place.id === idOf(operator, kubeConfig) && isAlive(place))
    .map(({ folder, pid }) => ({ path: join(folder, SOCKET), pid }));
}
