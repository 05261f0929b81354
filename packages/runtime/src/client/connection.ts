import { LRUCache } from 'lru-cache';
import type { Environment } from '../environment';
import { FieldOwners } from '../object/field-owners';
import type { KubeObject } from '../object/object';
import { HttpTransport } from '../transport/http-transport';
import { findKubeConfig, type KubeConfigLike } from '../kubeconfig/kube-config';
import type { RequestHook, Transport } from '../transport/transport';
import { Api } from './api';
import { Discovery } from './discovery';
import { KeyedLock } from './keyed-lock';
import { requestMetrics } from './request-metrics';

export interface ConnectionOptions {
  /** client-node's KubeConfig. Default: what `loadKubeConfig()` finds. */
  readonly kubeConfig?: KubeConfigLike;
}

const REPEAT_AFTER_MS = 60_000;

/** What all clients of one cluster share. */
export class Connection {
  readonly api: Api;
  readonly discovery: Discovery;
  readonly objectLocks = new KeyedLock();
  readonly fieldOwners = new FieldOwners();
  /** The applies that are known to leave a cached object as it is, though a webhook may have altered their fields. */
  readonly applied = new WeakMap<KubeObject, readonly string[]>();

  private readonly reportedAt = new LRUCache<string, number>({ max: 256 });

  constructor(
    transport: Transport,
    readonly env: Environment,
    hooks: readonly RequestHook[] = [],
  ) {
    this.api = new Api(transport, env, [requestMetrics(env.metrics, transport.host), ...hooks]);
    this.discovery = new Discovery(this.api);
  }

  /** True at most once a minute for one cause, so that a lasting problem stays in the log without filling it. */
  isNews(cause: string): boolean {
    const now = this.env.clock.monotonic();
    if (now - (this.reportedAt.get(cause) ?? -Infinity) < REPEAT_AFTER_MS) return false;
    this.reportedAt.set(cause, now);
    return true;
  }
}

export async function openTransport({ kubeConfig }: ConnectionOptions, env: Environment): Promise<Transport> {
  return new HttpTransport(kubeConfig ?? (await findKubeConfig()), env.clock, env.log);
}
