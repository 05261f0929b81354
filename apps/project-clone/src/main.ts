import { setTimeout as delay } from 'node:timers/promises';
import { createClient } from '@evenkeel/runtime';
import { cloneProjects } from './clone-projects';

/** The entry point of `bin/project-clone.js`. */
export async function main(): Promise<void> {
  // As process 1 it would otherwise ignore the signal. The next run removes what is unfinished.
  process.once('SIGTERM', () => process.exit(143));
  process.exitCode = await cloneProjects({
    env: process.env,
    print: (line) => console.log(line),
    sleep: (delayMs) => delay(delayMs),
    connect: () => createClient({ fieldManager: 'project-clone' }),
    certificatesFolder: '/public-certs',
  });
}
