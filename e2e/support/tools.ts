import { mkdir, rename } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { isExecutable } from '../../packages/local-cluster/src/binaries/binaries';
import { runToEnd } from '../../packages/local-cluster/src/process/program';
import { createScratchFolder } from '../../packages/local-cluster/src/process/scratch-folder';

/** Each program's package on conda-forge. */
const PACKAGES = {
  helm: 'kubernetes-helm=4.2.0',
  node: 'nodejs=24.16.0',
  promtool: 'prometheus=2.34.0',
  traefik: 'traefik=3.7.1',
};

export type Tool = keyof typeof PACKAGES;

function cacheFolder(): string {
  const { EVENKEEL_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  return resolve(EVENKEEL_CACHE_DIR || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'evenkeel'));
}

function conda(wanted: string): string {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const candidates = ['micromamba', 'mamba', 'conda'].flatMap((name) => folders.map((at) => join(at, name)));
  const path = candidates.find(isExecutable);
  if (!path) throw new Error(`This test needs ${wanted} from conda-forge: put micromamba on PATH`);
  return path;
}

/** The path of a pinned program, which the first call installs in the cache. Allow that five minutes. */
export async function ensureTool(tool: Tool): Promise<string> {
  const wanted = PACKAGES[tool];
  const prefix = join(cacheFolder(), `${wanted.replace('=', '-')}-${process.platform}-${process.arch}`);
  const program = join(prefix, 'bin', tool);
  if (isExecutable(program)) return program;

  await mkdir(dirname(prefix), { recursive: true });
  // Built aside and renamed, so nobody sees half an installation.
  const scratch = await createScratchFolder(`${prefix}.partial-`);
  try {
    const target = join(scratch.path, 'target');
    await runToEnd(
      {
        path: conda(wanted),
        args: [
          'create',
          '--yes',
          '--prefix',
          target,
          '--override-channels',
          '--channel',
          'conda-forge',
          wanted,
        ],
        env: { CONDA_PKGS_DIRS: join(scratch.path, 'packages') },
        logFile: join(scratch.path, 'conda.log'),
      },
      undefined,
    );
    await rename(target, prefix).catch((error: unknown) => {
      if (!isExecutable(program)) throw error;
    });
  } finally {
    await scratch.remove();
  }
  return program;
}
