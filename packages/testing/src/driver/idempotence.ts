import type { Driver, RunOptions } from './driver';
import { listing } from '../history/listing';
import { describeRequest } from '../history/request-pattern';

/** A controller wrote although nothing had changed. */
export class NotIdempotentError extends Error {
  override readonly name = 'NotIdempotentError';
}

export async function checkIdempotence(driver: Driver, options: RunOptions): Promise<void> {
  const expectSilence = async (occasion: string, provoke: () => Promise<void> | void): Promise<void> => {
    // Times are kept in whole seconds, and a status that holds the current one must show.
    await driver.advance(1000, options);
    const seen = driver.history.writes.length;
    await provoke();
    await driver.advance(0, options);
    const writes = driver.history.writes.slice(seen);
    if (writes.length === 0) return;
    const lines = writes.map((write) => `${describeRequest(write)} ${JSON.stringify(write.body)}`);
    throw new NotIdempotentError(`Nothing had changed, yet ${occasion} wrote:\n${listing(lines)}`);
  };

  await expectSilence('a second reconcile', () => {
    for (const queue of driver.life?.queues.values() ?? []) queue.enqueueAll('idempotence check');
  });
  await expectSilence('a restarted manager', () => driver.kill());
}
