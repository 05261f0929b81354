import type { Project } from '@evenkeel/devworkspace-api/internal';
import type { Retry } from '../retry';
import type { Git } from './git';

export type GitSource = NonNullable<Project['git']>;

export interface Remote {
  readonly name: string;
  readonly url: string;
}

function remotesOf({ remotes }: GitSource): Remote[] {
  return Object.entries(remotes).map(([name, url]) => {
    // Git passes these on to its helpers, where our `--` does not reach.
    const optionLike = [name, url].find((text) => text.startsWith('-'));
    if (optionLike !== undefined)
      throw new Error(`a remote's name or URL may not start with a dash: "${optionLike}"`);
    return { name, url };
  });
}

/** The remote to clone. */
export function originOf(source: GitSource): Remote {
  const remotes = remotesOf(source);
  const wanted = source.checkoutFrom?.remote;
  if (!wanted && remotes.length > 1)
    throw new Error('it has several remotes, so it needs checkoutFrom.remote');
  const origin = remotes.find(({ name }) => !wanted || name === wanted);
  if (!origin)
    throw new Error(
      wanted ? `checkoutFrom.remote "${wanted}" is not one of its remotes` : 'it has no remote',
    );
  return origin;
}

/** Adds and fetches the remotes that a repository lacks. It changes no URL, and never the work tree. */
export async function addMissingRemotes(git: Git, source: GitSource, retry: Retry): Promise<void> {
  const present = (await git.run('remote')).split('\n');
  const missing = remotesOf(source).filter(({ name }) => !present.includes(name));
  for (const { name, url } of missing) await git.run('remote', 'add', '--', name, url);
  if (missing.length > 0)
    await retry(() => git.run('fetch', '--quiet', '--multiple', '--', ...missing.map(({ name }) => name)));
}
