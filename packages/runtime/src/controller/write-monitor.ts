import { LRUCache } from 'lru-cache';
import type { Counter } from 'prom-client';
import type { Write } from '../client/client-scope';
import type { Environment } from '../environment';
import { type Kind, kindId, resourceName } from '../kind/kind';
import { isRecord, jsonHash } from '../object/json';

const WINDOW_MS = 60_000;
const REPEATS_IN_A_FIGHT = 10;

/** Counts skipped writes, and notices a write that has to be made again and again because something undoes it. */
export class WriteMonitor {
  private readonly recent = new LRUCache<string, { since: number; count: number }>({ max: 2048 });
  private readonly skips: Counter;
  private readonly fights: Counter;

  constructor(private readonly env: Environment) {
    const labelNames = ['controller', 'resource'];
    this.skips = env.metrics.counter({
      name: 'evenkeel_writes_skipped_total',
      help: 'Writes that were not sent because the cluster already agreed.',
      labelNames,
    });
    this.fights = env.metrics.counter({
      name: 'evenkeel_write_fights_total',
      help: `Times that one write was repeated ${REPEATS_IN_A_FIGHT} times within a minute.`,
      labelNames,
    });
  }

  skipped(controller: string, kind: Kind): void {
    this.skips.inc({ controller, resource: resourceName(kind) });
  }

  wrote(controller: string, { kind, verb, body }: Write, key: string): void {
    const content =
      isRecord(body) && isRecord(body.metadata)
        ? { ...body, metadata: { ...body.metadata, resourceVersion: undefined } }
        : body;
    const id = jsonHash([kindId(kind), key, verb, verb === 'delete' ? undefined : content]);
    const now = this.env.clock.monotonic();
    const earlier = this.recent.get(id);
    const entry = earlier && now - earlier.since < WINDOW_MS ? earlier : { since: now, count: 0 };
    this.recent.set(id, entry);
    if (++entry.count !== REPEATS_IN_A_FIGHT) return;

    this.fights.inc({ controller, resource: resourceName(kind) });
    this.env.log.warn(
      `${kind.kind} ${key} keeps being rewritten: the same ${verb} ${entry.count} times within a minute. Another controller may be fighting over it; its managedFields show which`,
      { controller },
    );
  }
}
