import { setTimeout as delay } from 'node:timers/promises';
import { createClient, messageOf } from '@evenkeel/runtime';
import { backUp } from './backup/back-up';
import { restore } from './backup/restore';
import { cloneProjects } from './clone/clone-projects';
import type { Host } from './host';
import { Journal } from './journal';

const MODES = new Map([
  ['--backup', backUp],
  ['--restore', restore],
]);

async function run(host: Host, flag = ''): Promise<number> {
  const mode = MODES.get(flag);
  if (!mode) return cloneProjects(host);
  const journal = new Journal(host.print);
  try {
    journal.note(await mode(host));
  } catch (error) {
    journal.error(messageOf(error));
  }
  return Number(journal.hasErrors);
}

/** The entry point of `bin/project-clone.js`. */
export async function main(): Promise<void> {
  // As process 1 it would otherwise ignore the signal. The next run removes what is unfinished.
  process.once('SIGTERM', () => process.exit(143));
  const host: Host = {
    env: process.env,
    print: (line) => console.log(line),
    sleep: (delayMs) => delay(delayMs),
    connect: () => createClient({ fieldManager: 'project-clone' }),
    certificatesFolder: '/public-certs',
  };
  process.exitCode = await run(host, process.argv[2]);
}
