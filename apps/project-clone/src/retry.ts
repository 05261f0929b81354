import { messageOf } from '@evenkeel/runtime';
import type { Host } from './host';
import type { Journal } from './journal';

const DEFAULT_RETRIES = 3;
const MAX_RETRIES = 10;
const FIRST_DELAY_MS = 1000;

/** Runs work that needs the network, again if need be. */
export type Retry = (work: () => Promise<unknown>) => Promise<void>;

export function createRetry({ env, sleep }: Host, journal: Journal): Retry {
  const given = env.PROJECT_CLONE_RETRIES ?? '';
  const isNumber = /^\d+$/.test(given);
  if (given && !isNumber) journal.note(`Ignoring PROJECT_CLONE_RETRIES: "${given}" is not a whole number`);
  const retries = isNumber ? Math.min(Number(given), MAX_RETRIES) : DEFAULT_RETRIES;

  return async (work) => {
    for (let failures = 0; ; failures++) {
      try {
        await work();
        return;
      } catch (error) {
        if (failures === retries) throw error;
        const delayMs = FIRST_DELAY_MS * 2 ** failures;
        journal.note(`Trying again in ${delayMs / 1000} s: ${messageOf(error)}`);
        await sleep(delayMs);
      }
    }
  };
}
