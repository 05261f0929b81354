import { chmod, lstat, mkdir, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '@evenkeel/runtime';
import { exists } from '../confine';
import { type Host, required } from '../host';
import { hasProjects, STAGING, UNPACKED } from './contents';
import { finish, start } from '../program';
import { Repository } from './repository';

/**
 * Fills an empty projects root from a backup. Nothing appears there until all is unpacked, and a run that
 * is killed after that is completed by the next, before the workspace starts. Resolves to what it did.
 */
export async function restore(host: Pick<Host, 'env'>): Promise<string> {
  const { env } = host;
  const root = required(host, 'PROJECTS_ROOT');
  const [staging, unpacked] = [join(root, STAGING), join(root, UNPACKED)];
  if (!(await exists(unpacked))) {
    await discard(staging, env);
    if (await hasProjects(root)) return 'The workspace has its files, so nothing is restored';
    if (!env.BACKUP_IMAGE) throw new Error('the workspace is empty, and no backup registry is configured');
    try {
      const partial = join(staging, 'partial');
      await mkdir(partial, { recursive: true });
      await unpack(env.BACKUP_IMAGE, partial, env);
      await chmod(partial, 0o700);
      // Or a node that loses power could keep the name and not the data.
      await finish(start('sync', ['-f', partial], { env }));
      await rename(partial, unpacked);
    } catch (error) {
      await discard(staging, env);
      throw error;
    }
  }
  await settleRestore(root, env);
  return 'Restored the projects';
}

/** Moves what a restore has wholly unpacked into place, and removes whatever else it has left. */
export async function settleRestore(root: string, env: Host['env']): Promise<void> {
  const unpacked = join(root, UNPACKED);
  if (await exists(unpacked)) await moveEntries(unpacked, root);
  await discard(join(root, STAGING), env);
}

/**
 * In an empty folder GNU tar stays inside: it refuses `..`, and makes links that lead out only after all
 * else. Such links are kept, since a Python environment has them. No other tar takes these flags.
 */
async function unpack(reference: string, folder: string, env: Host['env']): Promise<void> {
  const [repository, version] = await Repository.open(reference, env);
  const { output, ended } = await repository.download(version);
  const flags = ['--same-permissions', '--no-same-owner', '--delay-directory-restore'];
  const tar = start('tar', ['--extract', '--gzip', '--file=-', ...flags], {
    env,
    cwd: folder,
    input: output,
  });
  // Whichever fails takes the other along, so both are heard.
  const results = await Promise.allSettled([ended, finish(tar).finally(() => output.destroy())]);
  const causes = results.flatMap((result) => (result.status === 'rejected' ? messageOf(result.reason) : []));
  if (causes.length > 0) throw new Error(causes.join('; '));
}

/** Names are bytes here, as they need not be UTF-8. */
async function moveEntries(source: string, root: string): Promise<void> {
  for (const name of await readdir(source, 'buffer')) {
    const inside = (folder: string): Buffer => Buffer.concat([Buffer.from(`${folder}/`), name]);
    const [from, to] = [inside(source), inside(root)];
    if (await exists(to)) continue;
    const stats = await lstat(from);
    // Moving a directory writes to it.
    const isLocked = stats.isDirectory() && !(stats.mode & 0o200);
    if (isLocked) await chmod(from, stats.mode | 0o200);
    await rename(from, to);
    if (isLocked) await chmod(to, stats.mode);
  }
}

async function discard(folder: string, env: Host['env']): Promise<void> {
  if (!(await exists(folder))) return;
  // Read-only directories cannot be emptied.
  if ((await lstat(folder)).isDirectory()) await finish(start('chmod', ['-R', 'u+rwX', folder], { env }));
  await rm(folder, { recursive: true });
}
