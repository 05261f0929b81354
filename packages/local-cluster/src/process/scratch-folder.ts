import { spawn } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';

/** Waits for our end of the pipe to close. The pause lets programs that are being killed finish writing. */
const JANITOR = 'read -r _; sleep 1; rm -rf -- "$1"';

export interface ScratchFolder {
  readonly path: string;
  remove(): Promise<void>;
}

/** A private folder that goes away with this process, however that ends. */
export async function createScratchFolder(prefix: string): Promise<ScratchFolder> {
  const path = await mkdtemp(prefix);
  const janitor = spawn('/bin/sh', ['-c', JANITOR, 'sh', path], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const gone = new Promise((resolve) => janitor.once('exit', resolve).once('error', resolve));
  return {
    path,
    async remove() {
      await rm(path, { recursive: true, force: true, maxRetries: 3 });
      janitor.kill('SIGKILL');
      await gone;
    },
  };
}
