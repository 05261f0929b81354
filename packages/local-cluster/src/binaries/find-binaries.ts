import { mkdir, rename } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { messageOf } from '@evenkeel/runtime';
import { LocalClusterError } from '../errors';
import { createScratchFolder } from '../process/scratch-folder';
import { Binaries, BINARY_NAMES, type BinaryName } from './binaries';
import { condaInstaller } from './conda';
import type { Installer } from './installer';
import { OFFICIAL_RELEASES, releaseInstaller } from './releases';
import { KUBERNETES_VERSION } from './versions';

/** How etcd and Kubernetes are found or fetched. */
export interface BinaryOptions {
  /** Read for `KUBEBUILDER_ASSETS`, `EVENKEEL_CACHE_DIR` and the like. Default: `process.env`. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Told of each step. By default only an installation is reported, on standard error. */
  readonly onProgress?: (message: string) => void;
  /** Abandons the start, and leaves nothing behind. It has no effect on a cluster that has started. */
  readonly signal?: AbortSignal;
}

type Env = NonNullable<BinaryOptions['env']>;

export function cacheFolder({ EVENKEEL_CACHE_DIR, XDG_CACHE_HOME }: Env): string {
  return resolve(EVENKEEL_CACHE_DIR || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'evenkeel'));
}

function installersFor({ PATH = '', EVENKEEL_RELEASE_MIRROR: mirror }: Env): Installer[] {
  if (mirror === 'off') return [condaInstaller(PATH)];
  const base = mirror?.replace(/\/$/, '');
  const urls = base ? { kubernetes: `${base}/kubernetes`, etcd: `${base}/etcd` } : OFFICIAL_RELEASES;
  return [condaInstaller(PATH), releaseInstaller(urls, process.platform, process.arch)];
}

function isComplete(installed: string): boolean {
  return new Binaries(join(installed, 'bin')).missing(BINARY_NAMES).length === 0;
}

/** Builds beside the destination and renames, so nobody ever sees half an installation, and no lock is needed. */
async function installAt(destination: string, installer: Installer, options: BinaryOptions): Promise<void> {
  const { signal, onProgress = (message) => void process.stderr.write(`${message}\n`) } = options;
  await mkdir(join(destination, '..'), { recursive: true });
  const scratch = await createScratchFolder(`${destination}.partial-`);
  try {
    const target = join(scratch.path, 'target');
    await installer.install({ target, scratch: scratch.path, onProgress, signal });
    const missing = new Binaries(join(target, 'bin')).missing(BINARY_NAMES);
    if (missing.length > 0) throw new Error(`it brought no ${missing.join(', ')}`);
    // One that somebody has damaged makes way.
    if (!isComplete(destination)) await rename(destination, join(scratch.path, 'old')).catch(() => undefined);
    await rename(target, destination).catch((error: unknown) => {
      if (!isComplete(destination)) throw error;
    });
  } finally {
    await scratch.remove();
  }
}

/** Looks in `KUBEBUILDER_ASSETS` and then in the cache, which it fills from conda-forge or else by download. */
export async function findBinaries(needed: readonly BinaryName[], options: BinaryOptions): Promise<Binaries> {
  const { env = process.env, signal } = options;
  const failures: string[] = [];
  if (env.KUBEBUILDER_ASSETS) {
    const assets = new Binaries(resolve(env.KUBEBUILDER_ASSETS));
    const missing = assets.missing(needed);
    if (missing.length === 0) return assets;
    // envtest's folders have no controller manager or scheduler, so this is no error.
    const note = `KUBEBUILDER_ASSETS: ${assets.folder} has no ${missing.join(', ')}`;
    options.onProgress?.(`Passing over ${note}`);
    failures.push(note);
  }

  const installed = join(
    cacheFolder(env),
    `kubernetes-${KUBERNETES_VERSION}-${process.platform}-${process.arch}`,
  );
  const cached = new Binaries(join(installed, 'bin'));
  if (cached.missing(needed).length === 0) return cached;
  for (const installer of installersFor(env)) {
    try {
      await installAt(installed, installer, options);
      return cached;
    } catch (error) {
      signal?.throwIfAborted();
      failures.push(`${installer.source}: ${messageOf(error)}`);
    }
  }
  throw new LocalClusterError(
    `cannot get Kubernetes ${KUBERNETES_VERSION}: install micromamba, or set KUBEBUILDER_ASSETS to a folder ` +
      `that holds ${needed.join(', ')} (${failures.join('; ')})`,
  );
}

/** The folder that holds every program, `kubectl` included. Call it to install them ahead of any test's time limit. */
export async function ensureBinaries(options: BinaryOptions = {}): Promise<string> {
  return (await findBinaries(BINARY_NAMES, options)).folder;
}
