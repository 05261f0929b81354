import { mkdir, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isExecutable } from '../../packages/local-cluster/src/binaries/binaries';
import { condaCreate } from '../../packages/local-cluster/src/binaries/conda';
import { cacheFolder } from '../../packages/local-cluster/src/binaries/find-binaries';
import { createScratchFolder } from '../../packages/local-cluster/src/process/scratch-folder';

/** Each program's package on conda-forge. */
const PACKAGES = {
  helm: 'kubernetes-helm=4.2.0',
  node: 'nodejs=24.16.0',
  oras: 'oras=1.2.3',
  prometheus: 'prometheus=2.34.0',
  traefik: 'traefik=3.7.1',
};

export type Tool = keyof typeof PACKAGES;

/** The path of a pinned program, which the first call installs in the cache. Allow that five minutes. */
export async function ensureTool(tool: Tool): Promise<string> {
  const wanted = PACKAGES[tool];
  const prefix = join(
    cacheFolder(process.env),
    `${wanted.replace('=', '-')}-${process.platform}-${process.arch}`,
  );
  const program = join(prefix, 'bin', tool);
  if (isExecutable(program)) return program;

  await mkdir(dirname(prefix), { recursive: true });
  // Built aside and renamed, so nobody sees half an installation.
  const scratch = await createScratchFolder(`${prefix}.partial-`);
  try {
    const target = join(scratch.path, 'target');
    await condaCreate(process.env.PATH ?? '', [wanted], { target, scratch: scratch.path });
    if (!isExecutable(join(target, 'bin', tool))) throw new Error(`${wanted} has no program ${tool}`);
    await rename(target, prefix).catch((error: unknown) => {
      if (!isExecutable(program)) throw error;
    });
  } finally {
    await scratch.remove();
  }
  return program;
}
