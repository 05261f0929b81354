import { delimiter, join } from 'node:path';
import { runToEnd } from '../process/program';
import { isExecutable } from './binaries';
import type { Installer } from './installer';
import { CONDA_ETCD_VERSION, KUBERNETES_VERSION } from './versions';

const TOOLS = ['micromamba', 'mamba', 'conda'];
const PACKAGES = [
  `kubernetes-server=${KUBERNETES_VERSION}`,
  `kubernetes-client=${KUBERNETES_VERSION}`,
  `etcd=${CONDA_ETCD_VERSION}`,
];

/** Installs from conda-forge with the first of micromamba, mamba and conda that is on the search path. */
export async function condaCreate(
  searchPath: string,
  packages: readonly string[],
  { target, scratch, signal }: { target: string; scratch: string; signal?: AbortSignal | undefined },
  onFound?: () => void,
): Promise<void> {
  const folders = searchPath.split(delimiter).filter(Boolean);
  const path = TOOLS.flatMap((tool) => folders.map((folder) => join(folder, tool))).find(isExecutable);
  if (!path) throw new Error('micromamba, mamba and conda are not on PATH');
  onFound?.();
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  const args = ['create', '--yes', '--prefix', target, ...channel, ...packages];
  // In the tool's own package cache, concurrent or interrupted installs could trip over each other.
  const env = { CONDA_PKGS_DIRS: join(scratch, 'packages') };
  await runToEnd({ path, args, env, logFile: join(scratch, 'conda.log') }, signal);
}

export function condaInstaller(searchPath: string): Installer {
  return {
    source: 'conda-forge',
    install: (job) =>
      condaCreate(searchPath, PACKAGES, job, () =>
        job.onProgress(`Installing Kubernetes ${KUBERNETES_VERSION} and etcd from conda-forge, this once`),
      ),
  };
}
