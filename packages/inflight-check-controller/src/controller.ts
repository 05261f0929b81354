import {
  type Controller,
  type Controllers,
  defineController,
  keyOf,
  type KubeObject,
  type Metrics,
  type ObjectName,
} from '@evenkeel/runtime';
import { inspect } from './check/inspect';
import type { Subject } from './check/subject';
import { nodesView } from './cluster/nodes';
import { checksOf, type InflightCheckOptions, visitMachineKinds } from './options';
import { announce } from './report/announce';
import { NodeRecord } from './report/node-record';

const RETRY_FAILED_CHECK_MS = 60_000;

function controllerFor<T extends KubeObject>(name: string, { view, checks }: Subject<T>): Controller {
  const records = new Map<string, NodeRecord>();

  function forget(object: ObjectName): void {
    records.get(keyOf(object))?.discard();
    records.delete(keyOf(object));
  }

  function recordOf({ metadata }: KubeObject, metrics: Metrics): NodeRecord {
    const known = records.get(keyOf(metadata));
    if (known?.uid === metadata.uid && known.metrics === metrics) return known;
    forget(metadata);
    const record = new NodeRecord(metadata.uid, metrics);
    records.set(keyOf(metadata), record);
    return record;
  }

  return defineController({
    name,
    for: view,
    shardable: true,
    reads: [...new Set(checks.flatMap(({ reads = [] }) => reads))],
    writesStatus: false,
    reconcileDeleted: true,
    forget,
    reconcile(object, context) {
      const { cache, clock, log, metrics } = context;
      const record = recordOf(object, metrics);
      const inspection = inspect(object, checks, { cache, now: clock.now() }, record.memory);
      for (const { check, error } of inspection.failures)
        log.error('Cannot run an inflight check', { check, error });
      announce(object, record.update(inspection, clock.monotonic()), context);

      const delay = Math.min(
        inspection.changesAt - clock.now(),
        record.repeatsAt - clock.monotonic(),
        inspection.failures.length > 0 ? RETRY_FAILED_CHECK_MS : Infinity,
      );
      return delay === Infinity ? undefined : { requeueAfter: Math.max(1, Math.ceil(delay)) };
    },
  });
}

/**
 * Says why a node is stuck, or a machine never became one, in Events, logs and a gauge. It writes nothing but
 * Events. It remembers what it has said, so make one for each manager.
 */
export function inflightCheckController(options: InflightCheckOptions = {}): Controllers {
  return [
    controllerFor('inflight-check', { view: nodesView, checks: checksOf(options) }),
    ...visitMachineKinds(options, (subject) =>
      controllerFor(`inflight-check-${subject.view.kind.plural}`, subject),
    ),
  ];
}
