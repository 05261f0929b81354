import { execFile } from 'node:child_process';
import { dirname, join } from 'node:path';
import { ensureBinaries } from '@evenkeel/local-cluster';

/** Runs the real kubectl against a local cluster, and resolves to what it prints. */
export async function kubectl(kubeconfig: string, args: readonly string[], input = ''): Promise<string> {
  const path = join(await ensureBinaries(), 'kubectl');
  const own = ['--kubeconfig', kubeconfig, '--cache-dir', join(dirname(kubeconfig), 'kubectl-cache')];
  return new Promise((resolve, reject) => {
    const child = execFile(path, [...own, ...args], (error, stdout) =>
      error ? reject(error) : resolve(stdout),
    );
    // If it ends without reading, its exit code says why.
    child.stdin?.on('error', () => undefined).end(input);
  });
}
