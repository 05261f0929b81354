import { mkdir, rm } from 'node:fs/promises';
import { messageOf } from '@evenkeel/runtime';
import type { Journal } from '../journal';
import type { Retry } from '../retry';
import type { Git } from './git';
import { addMissingRemotes, type GitSource, originOf } from './remotes';

export interface CloneOptions {
  /** Directories, with spaces between them. Only they and the top-level files are checked out. */
  readonly sparseCheckout: string | undefined;
  readonly retry: Retry;
  readonly journal: Journal;
}

/** A branch comes first, then a tag, then a commit. False if it is none of them. */
async function checkOut(git: Git, remote: string, revision: string): Promise<boolean> {
  if (revision.startsWith('-')) return false;
  if (revision === (await git.run('branch', '--show-current'))) return true;
  const branch = `refs/remotes/${remote}/${revision}`;
  const isBranch =
    revision !== 'HEAD' && (await git.run('show-ref', '--verify', '--', branch).catch(() => ''));
  if (isBranch) {
    await git.run('checkout', '--quiet', '--track', '-b', revision, branch, '--');
    return true;
  }
  const commit = (await git.commitOf(`refs/tags/${revision}`)) ?? (await git.commitOf(revision));
  if (commit) await git.run('checkout', '--quiet', '--detach', commit, '--');
  return commit !== undefined;
}

/** Clones into the folder of `git`. */
export async function clone(git: Git, source: GitSource, options: CloneOptions): Promise<void> {
  const { sparseCheckout, retry, journal } = options;
  const origin = originOf(source);
  await retry(async () => {
    await rm(git.folder, { recursive: true, force: true });
    await mkdir(git.folder);
    const sparse = sparseCheckout ? ['--sparse'] : [];
    await git.run('clone', '--quiet', ...sparse, `--origin=${origin.name}`, '--', origin.url, '.');
  });
  // The whole value too, in case it is one directory with a space in its name.
  if (sparseCheckout)
    await git.run(
      'sparse-checkout',
      'set',
      '--',
      ...new Set([sparseCheckout, ...sparseCheckout.trim().split(/\s+/)]),
    );

  // The rest is no reason to throw a good clone away.
  await addMissingRemotes(git, source, retry).catch((error: unknown) => journal.error(messageOf(error)));
  const revision = source.checkoutFrom?.revision;
  if (revision && !(await checkOut(git, origin.name, revision)))
    journal.note(`There is no branch, tag or commit "${revision}"; keeping the default branch`);
  await git
    .run('submodule', 'update', '--quiet', '--init', '--recursive')
    .catch((error: unknown) => journal.note(`Going on without submodules: ${messageOf(error)}`));
}
