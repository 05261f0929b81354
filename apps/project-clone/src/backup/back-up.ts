import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringAt } from '@evenkeel/runtime';
import { exists } from '../confine';
import { type Host, required } from '../host';
import { hasProjects, STAGING, UNPACKED } from './contents';
import { finish, start } from '../program';
import { ARCHIVE, Repository } from './repository';

const ID = 'devworkspace.id';

/** Saves a stopped workspace's projects, under a tag of their own and as `latest`. Resolves to what it did. */
export async function backUp(host: Pick<Host, 'env'>): Promise<string> {
  const { env } = host;
  const [root, id] = [required(host, 'BACKUP_SOURCE_PATH'), required(host, 'DEVWORKSPACE_ID')];
  const annotations = {
    'devworkspace.name': required(host, 'DEVWORKSPACE_NAME'),
    'devworkspace.namespace': required(host, 'DEVWORKSPACE_NAMESPACE'),
    [ID]: id,
  };
  if (await exists(join(root, UNPACKED)))
    throw new Error(
      `a restore was cut off, and the rest of its files are in ${UNPACKED}; start the workspace with its restore attribute`,
    );
  if (!(await hasProjects(root))) return 'The workspace is empty, so earlier backups stay as they are';

  const [repository] = await Repository.open(required(host, 'BACKUP_IMAGE'), env);
  const tag = `${id}-${new Date().toISOString().replace(/[-:.]/g, '')}`;
  const scratch = await mkdtemp(join(tmpdir(), 'backup-'));
  try {
    const contents = ['--anchored', `--exclude=./${STAGING}`, `--directory=${root}`, '.'];
    await finish(
      start('tar', ['--create', '--gzip', `--file=${join(scratch, ARCHIVE)}`, ...contents], { env }),
    );
    await repository.push(tag, scratch, annotations);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
  // The DevWorkspace Operator's backups have no other tag, and would be lost with this one.
  const hasLatest = (await repository.tags()).includes('latest');
  if (hasLatest && !stringAt(await repository.manifest(':latest'), 'annotations', ID))
    await repository.tag(':latest', `before-${tag}`);
  await repository.tag(`:${tag}`, 'latest');
  return `Saved ${repository.name}:${tag}`;
}
