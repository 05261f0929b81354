import type { RegistryMetrics } from '../../metrics/metrics';

const HANDOVERS = ['acquired', 'released', 'lost'] as const;

export type CountHandover = (type: (typeof HANDOVERS)[number], shards: number) => void;

export function shardMetrics(metrics: RegistryMetrics, count: number, held: () => number): CountHandover {
  metrics.sampledGauge({ name: 'evenkeel_shards', help: 'The number of shards in all.' }, (gauge) =>
    gauge.set(count),
  );
  metrics.sampledGauge({ name: 'evenkeel_shards_held', help: 'Shards that this replica holds.' }, (gauge) =>
    gauge.inc(held()),
  );
  const handovers = metrics.counter({
    name: 'evenkeel_shard_handovers_total',
    help: 'Shards that this replica acquired, released or lost.',
    labelNames: ['type'],
  });
  for (const type of HANDOVERS) handovers.inc({ type }, 0);
  return (type, shards) => handovers.inc({ type }, shards);
}
