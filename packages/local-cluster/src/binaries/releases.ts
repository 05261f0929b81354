import { chmod, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { runToEnd } from '../process/program';
import { BINARY_NAMES } from './binaries';
import { download } from './download';
import type { Installer } from './installer';
import { KUBERNETES_VERSION, RELEASED_ETCD_VERSION } from './versions';

/** Where releases are downloaded from. A mirror must keep the layout below these addresses. */
export const OFFICIAL_RELEASES = {
  kubernetes: 'https://dl.k8s.io/release',
  etcd: 'https://github.com/etcd-io/etcd/releases/download',
};

const GO_ARCHITECTURES: Partial<Record<string, string>> = { x64: 'amd64', arm64: 'arm64' };

/** Downloads the projects' own builds, and verifies each against its published checksum. */
export function releaseInstaller(urls: typeof OFFICIAL_RELEASES, platform: string, arch: string): Installer {
  return {
    source: 'official releases',
    async install(installation) {
      const { target, scratch, onProgress, signal } = installation;
      const goArch = GO_ARCHITECTURES[arch];
      if (platform !== 'linux' || !goArch) throw new Error(`there is no API server for ${platform}-${arch}`);
      onProgress(`Downloading Kubernetes ${KUBERNETES_VERSION} and etcd ${RELEASED_ETCD_VERSION}, this once`);
      const bin = join(target, 'bin');
      await mkdir(bin, { recursive: true });

      for (const name of BINARY_NAMES.filter((name) => name !== 'etcd')) {
        const url = `${urls.kubernetes}/v${KUBERNETES_VERSION}/bin/linux/${goArch}/${name}`;
        await download(url, `${url}.sha256`, join(bin, name), installation);
        await chmod(join(bin, name), 0o755);
      }

      const release = `${urls.etcd}/v${RELEASED_ETCD_VERSION}`;
      const etcd = `etcd-v${RELEASED_ETCD_VERSION}-linux-${goArch}`;
      const path = join(scratch, 'etcd.tar.gz');
      await download(`${release}/${etcd}.tar.gz`, `${release}/SHA256SUMS`, path, installation);
      const args = ['-xzof', path, '-C', bin, '--strip-components=1', `${etcd}/etcd`];
      await runToEnd({ path: 'tar', args, logFile: join(scratch, 'tar.log') }, signal);
    },
  };
}
