import type { Counter, Gauge, Histogram, Registry } from 'prom-client';
import * as prometheus from '../libraries/prometheus';

/** The name, help text and labels of a controller's own metric. */
export interface MetricOptions {
  readonly name: string;
  readonly help: string;
  readonly labelNames?: readonly string[];
}

/** Gets a metric from the manager's registry, and makes it on first use. Two managers can share a registry. */
export interface Metrics {
  counter(options: MetricOptions): Counter;
  gauge(options: MetricOptions): Gauge;
  histogram(options: MetricOptions & { readonly buckets?: number[] }): Histogram;
}

interface Tally {
  readonly labels: Record<string, string>;
  count: number;
}

class SampledGauge extends prometheus.Gauge {
  readonly samplers: Set<(gauge: Gauge) => void>;

  constructor(options: MetricOptions, registry: Registry) {
    const samplers = new Set<(gauge: Gauge) => void>();
    super({
      ...options,
      registers: [registry],
      collect() {
        this.reset();
        for (const sample of samplers) sample(this);
      },
    });
    this.samplers = samplers;
  }
}

/** prom-client hashes a series' labels on each call. So these count by themselves, and tell it at a scrape. */
class TalliedCounter extends prometheus.Counter {
  readonly tallies: Map<string, Tally>;

  constructor(options: MetricOptions, registry: Registry) {
    const tallies = new Map<string, Tally>();
    super({
      ...options,
      registers: [registry],
      collect() {
        for (const tally of tallies.values()) {
          this.inc(tally.labels, tally.count);
          tally.count = 0;
        }
      },
    });
    this.tallies = tallies;
    // Not an override, which the base class would call before there are tallies.
    this.reset = (): void => {
      super.reset();
      for (const tally of tallies.values()) tally.count = 0;
    };
  }
}

export class RegistryMetrics implements Metrics {
  private readonly cleanups: (() => void)[] = [];

  constructor(private readonly registry: Registry) {}

  counter(options: MetricOptions): Counter {
    const existing = this.registry.getSingleMetric(options.name);
    return existing instanceof prometheus.Counter
      ? existing
      : new prometheus.Counter({ ...options, registers: [this.registry] });
  }

  gauge(options: MetricOptions): Gauge {
    const existing = this.registry.getSingleMetric(options.name);
    return existing instanceof prometheus.Gauge
      ? existing
      : new prometheus.Gauge({ ...options, registers: [this.registry] });
  }

  histogram(options: MetricOptions & { readonly buckets?: number[] }): Histogram {
    const existing = this.registry.getSingleMetric(options.name);
    return existing instanceof prometheus.Histogram
      ? existing
      : new prometheus.Histogram({ ...options, registers: [this.registry] });
  }

  /** One series of a counter, which shows from the start. The function adds one. */
  series(name: string, help: string, labels: Record<string, string>): () => void {
    const options = { name, help, labelNames: Object.keys(labels) };
    const counter = this.registry.getSingleMetric(name) ?? new TalliedCounter(options, this.registry);
    if (!(counter instanceof TalliedCounter)) {
      // The host's own code has made it.
      const series = this.counter(options).labels(labels);
      series.inc(0);
      return () => series.inc();
    }
    const id = JSON.stringify(labels);
    const tally = counter.tallies.get(id) ?? { labels, count: 0 };
    counter.tallies.set(id, tally);
    return () => tally.count++;
  }

  /** One series of a histogram of seconds. The function takes milliseconds. */
  timer(name: string, help: string, labels: Record<string, string>, buckets: number[]): (ms: number) => void {
    const histogram = this.histogram({ name, help, labelNames: Object.keys(labels), buckets });
    return (ms) => histogram.observe(labels, ms / 1000);
  }

  /** Calls `sample` before each scrape, until `close`, for a gauge that is cheaper to read than to keep current. */
  sampledGauge(options: MetricOptions, sample: (gauge: Gauge) => void): void {
    const existing = this.registry.getSingleMetric(options.name);
    const gauge = existing instanceof SampledGauge ? existing : new SampledGauge(options, this.registry);
    gauge.samplers.add(sample);
    this.cleanups.push(() => gauge.samplers.delete(sample));
  }

  close(): void {
    for (const cleanup of this.cleanups.splice(0)) cleanup();
  }
}
