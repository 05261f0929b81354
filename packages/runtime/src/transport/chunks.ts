import type { Readable } from 'node:stream';

const MAX_WAITING_BYTES = 64 * 1024;

/**
 * A body's chunks, at a third of the cost of the stream's own iterator, which is most of what a short answer costs.
 * The stream pauses while its reader lags, and is destroyed if its reader leaves early.
 */
export class Chunks implements AsyncIterableIterator<Uint8Array> {
  private waiting: Buffer[] = [];
  private waitingBytes = 0;
  private outcome: 'ended' | Error | undefined;
  private wake: (() => void) | undefined;

  constructor(private readonly stream: Readable) {
    stream.on('data', (chunk: Buffer) => {
      this.waiting.push(chunk);
      this.waitingBytes += chunk.length;
      if (this.waitingBytes >= MAX_WAITING_BYTES) stream.pause();
      this.wake?.();
    });
    stream.on('end', () => this.finish('ended'));
    stream.on('error', (error) => this.finish(error));
    stream.on('close', () => this.outcome ?? this.finish(new Error('the response has broken off')));
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  async next(): Promise<IteratorResult<Uint8Array, undefined>> {
    if (this.waiting.length === 0 && !this.outcome)
      await new Promise<void>((resolve) => (this.wake = resolve));
    const { waiting, outcome } = this;
    if (outcome && outcome !== 'ended') throw outcome;
    const [first] = waiting;
    if (!first) return { done: true, value: undefined };
    [this.waiting, this.waitingBytes] = [[], 0];
    this.stream.resume();
    return { done: false, value: waiting.length === 1 ? first : Buffer.concat(waiting) };
  }

  return(): Promise<IteratorResult<Uint8Array, undefined>> {
    this.stream.destroy();
    return Promise.resolve({ done: true, value: undefined });
  }

  private finish(outcome: 'ended' | Error): void {
    this.outcome ??= outcome;
    this.wake?.();
  }
}
