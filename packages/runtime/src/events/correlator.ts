import { LRUCache } from 'lru-cache';
import type { KubeObject } from '../object/object';

export interface Occurrence {
  readonly component: string;
  readonly object: KubeObject;
  readonly type: 'Normal' | 'Warning';
  readonly reason: string;
  readonly message: string;
}

/** One Event object, and the occurrences that it stands for. */
export interface Series {
  occurrence: Occurrence;
  count: number;
  readonly firstAt: number;
  lastAt: number;
  /** Chosen once, so that a create whose response was lost is not made twice. */
  readonly name: string;
  isStored: boolean;
}

const REMEMBERED = 4096;
const BURST = 25;
const REFILL_MS = 300_000;
const SIMILAR_WINDOW_MS = 600_000;
const MAX_SIMILAR = 10;
const MAX_MESSAGE_BYTES = 1024;
const MAX_REASON_LENGTH = 128;

function cut(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  const ellipsis = '…';
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(maxBytes - Buffer.byteLength(ellipsis)));
  return text.slice(0, read) + ellipsis;
}

/** Folds repeats into one Event and limits the rate, by client-go's numbers. */
export class Correlator {
  private readonly series = new LRUCache<string, Series>({ max: REMEMBERED });
  private readonly budgets = new LRUCache<string, { tokens: number; at: number }>({ max: REMEMBERED });
  private readonly similar = new LRUCache<string, { messages: Set<string>; at: number }>({ max: REMEMBERED });
  private named = 0;

  constructor(private readonly random: () => number) {}

  /** The series to write, or undefined if the object has used up its budget. The occurrence is counted either way. */
  observe(raw: Occurrence, now: number): Series | undefined {
    const source = [raw.component, raw.object.metadata.uid, raw.type].join('\n');
    const reason = raw.reason.slice(0, MAX_REASON_LENGTH);
    const original = cut(raw.message, MAX_MESSAGE_BYTES);
    const isCombined = this.hasTooManySimilar(`${source}\n${reason}`, original, now);
    const message = isCombined
      ? cut(`(combined from similar events): ${original}`, MAX_MESSAGE_BYTES)
      : original;
    const occurrence = { ...raw, reason, message };

    const id = [source, reason, isCombined, isCombined ? '' : message].join('\n');
    const series = this.series.get(id) ?? {
      occurrence,
      count: 0,
      firstAt: now,
      lastAt: now,
      name: this.nameFor(raw.object, now),
      isStored: false,
    };
    this.series.set(id, Object.assign(series, { occurrence, count: series.count + 1, lastAt: now }));
    return this.takeToken(source, now) ? series : undefined;
  }

  private hasTooManySimilar(id: string, message: string, now: number): boolean {
    const earlier = this.similar.get(id);
    const messages = earlier && now - earlier.at < SIMILAR_WINDOW_MS ? earlier.messages : new Set<string>();
    this.similar.set(id, { messages, at: now });
    if (messages.size < MAX_SIMILAR - 1) messages.add(message);
    return !messages.has(message);
  }

  private takeToken(source: string, now: number): boolean {
    const budget = this.budgets.get(source) ?? { tokens: BURST, at: now };
    const tokens = Math.min(BURST, budget.tokens + Math.max(0, now - budget.at) / REFILL_MS);
    this.budgets.set(source, { tokens: tokens >= 1 ? tokens - 1 : tokens, at: now });
    return tokens >= 1;
  }

  private nameFor({ metadata }: KubeObject, now: number): string {
    // Names of RBAC objects may hold characters that an Event's name may not.
    const prefix = metadata.name
      .slice(0, 200)
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, '-')
      .replace(/^-|-$/g, '');
    const unique = [now, this.named++, this.random() * 0xffff].map((part) => Math.floor(part).toString(16));
    return `${prefix || 'event'}.${unique.join('')}`;
  }
}
