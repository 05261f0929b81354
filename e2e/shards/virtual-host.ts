import type { Clock } from '@evenkeel/runtime';
import type { Transport, TransportRequest, TransportResponse } from '@evenkeel/runtime/internal';

export type Partition = 'none' | 'both ways' | 'answers only' | 'leases only';

const SLOWEST_MS = 400;

/** The machine and the network under one simulated replica. */
export class VirtualHost implements Clock, Transport {
  readonly host = 'simulation';
  /** The callbacks of the replica's timers that have neither fired nor been cancelled. */
  readonly timers = new Set<() => void>();
  private partition: Partition = 'none';
  private isPaused = false;
  private isDead = false;
  /** Watches opened before this was last raised have gone silent. */
  private generation = 0;
  private readonly whilePaused: (() => void)[] = [];
  private readonly whilePartitioned: (() => void)[] = [];
  /** No two machines agree on the time. */
  private readonly offset: number;

  constructor(
    private readonly clock: Clock,
    private readonly random: () => number,
    private readonly serve: (request: TransportRequest) => Promise<TransportResponse>,
  ) {
    this.offset = Math.round(random() * 3_600_000);
  }

  now = () => this.clock.now() + this.offset;
  monotonic = () => this.clock.monotonic() + this.offset;

  setTimer(delayMs: number, callback: () => void) {
    const fire = () => this.timers.delete(fire) && callback();
    this.timers.add(fire);
    const cancel = this.clock.setTimer(delayMs, () => this.run(fire));
    return () => {
      this.timers.delete(fire);
      cancel();
    };
  }

  /** A request that has left lands whatever becomes of its sender. */
  async send(request: TransportRequest): Promise<TransportResponse> {
    await Promise.resolve();
    const { signal, permit } = request;
    signal.throwIfAborted();
    permit?.();
    return this.unlessAborted(signal, (resolve) => {
      const isLost =
        this.partition === 'both ways' ||
        (this.partition === 'leases only' && request.path.includes('/leases'));
      if (this.isDead || isLost) return;
      this.travel(async () => {
        const response = await this.serve(request);
        const isWatch = request.path.includes('watch=');
        this.deliver(() =>
          resolve(isWatch ? { ...response, body: this.carry(response.body, signal) } : response),
        );
      });
    });
  }

  pause() {
    this.isPaused = true;
  }

  /** Timers and answers that have piled up come in any order. */
  thaw() {
    this.isPaused = false;
    for (const callback of this.whilePaused.splice(0)) this.travel(() => this.run(callback));
  }

  cut(partition: Partition) {
    this.partition = partition;
    for (const callback of this.whilePartitioned.splice(0)) this.deliver(callback);
  }

  /** As behind a proxy that has forgotten the connections. New requests work. */
  stallWatches() {
    this.generation++;
  }

  die() {
    this.isDead = true;
  }

  private async *carry(body: AsyncIterable<Uint8Array>, signal: AbortSignal) {
    const { generation } = this;
    for await (const chunk of body) {
      await this.unlessAborted(signal, (resolve) =>
        this.deliver(() => generation === this.generation && resolve(undefined)),
      );
      yield chunk;
    }
  }

  private unlessAborted<T>(signal: AbortSignal, start: (resolve: (value: T) => void) => void) {
    return new Promise<T>((resolve, reject) => {
      const abort = () => reject(signal.reason);
      signal.throwIfAborted();
      signal.addEventListener('abort', abort);
      start((value) => {
        signal.removeEventListener('abort', abort);
        resolve(value);
      });
    });
  }

  private deliver(callback: () => void) {
    this.travel(() =>
      ['none', 'leases only'].includes(this.partition)
        ? this.run(callback)
        : this.whilePartitioned.push(callback),
    );
  }

  /** Mostly quick, and now and then slow enough to be overtaken. */
  private travel(arrive: () => unknown) {
    const limit = this.random() < 0.03 ? SLOWEST_MS : 30;
    this.clock.setTimer(10 * Math.ceil((this.random() * limit) / 10), () => void arrive());
  }

  private run(callback: () => unknown) {
    if (this.isPaused) this.whilePaused.push(callback);
    else if (!this.isDead) callback();
  }
}
