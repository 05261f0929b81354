import { type Controllers, defineController, type KubeObject, type Metrics } from '@evenkeel/runtime';
import { inspect } from './check/inspect';
import { nodesView } from './cluster/nodes';
import { checksOf, type InflightCheckOptions } from './options';
import { announce } from './report/announce';
import { NodeRecord } from './report/node-record';

const RETRY_FAILED_CHECK_MS = 60_000;

/**
 * Says why a node is stuck, in Events, logs and a gauge. It writes nothing but Events.
 * It remembers what it has said, so make one for each manager.
 */
export function inflightCheckController(options: InflightCheckOptions = {}): Controllers {
  const checks = checksOf(options);
  const records = new Map<string, NodeRecord>();

  function forget({ name }: { readonly name: string }): void {
    records.get(name)?.discard();
    records.delete(name);
  }

  function recordOf({ metadata: { name, uid } }: KubeObject, metrics: Metrics): NodeRecord {
    const known = records.get(name);
    if (known?.uid === uid && known.metrics === metrics) return known;
    forget({ name });
    const record = new NodeRecord(uid, metrics);
    records.set(name, record);
    return record;
  }

  const controller = defineController({
    name: 'inflight-check',
    for: nodesView,
    shardable: true,
    reads: [...new Set(checks.flatMap(({ reads = [] }) => reads))],
    writesStatus: false,
    reconcileDeleted: true,
    forget,
    reconcile(node, context) {
      const { cache, clock, log, metrics } = context;
      const record = recordOf(node, metrics);
      const inspection = inspect(node, checks, { cache, now: clock.now(), facts: record.facts });
      for (const { check, error } of inspection.failures)
        log.error('Cannot run an inflight check', { check, error });
      announce(node, record.update(inspection, clock.monotonic()), context);

      const delay = Math.min(
        inspection.changesAt - clock.now(),
        record.repeatsAt - clock.monotonic(),
        inspection.failures.length > 0 ? RETRY_FAILED_CHECK_MS : Infinity,
      );
      return delay === Infinity ? undefined : { requeueAfter: Math.max(1, Math.ceil(delay)) };
    },
  });
  return [controller];
}
