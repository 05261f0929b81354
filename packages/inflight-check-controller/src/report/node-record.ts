import type { Metrics } from '@evenkeel/runtime';
import type { Memory } from '../check/check';
import type { Inspection } from '../check/inspect';
import { type Announcements, Ledger } from './ledger';

const FINDINGS = {
  name: 'evenkeel_inflight_findings',
  help: 'Current findings of the inflight checks, over all nodes.',
  labelNames: ['check', 'reason'],
};
const ERRORS = {
  name: 'evenkeel_inflight_check_errors_total',
  help: 'Runs of an inflight check that threw.',
  labelNames: ['check'],
};

/** All that is remembered about one node, or what should have become one, and its share of the metrics. */
export class NodeRecord {
  readonly memory: Memory = new Map();
  private readonly ledger = new Ledger();

  constructor(
    readonly uid: string,
    readonly metrics: Metrics,
  ) {}

  get repeatsAt(): number {
    return this.ledger.repeatsAt;
  }

  update(inspection: Inspection, now: number): Announcements {
    this.count(-1);
    const announcements = this.ledger.record(inspection, now);
    this.count(1);
    for (const { check } of inspection.failures) this.metrics.counter(ERRORS).inc({ check });
    return announcements;
  }

  /** Takes the node's findings out of the gauge. */
  discard(): void {
    this.count(-1);
  }

  private count(step: number): void {
    const gauge = this.metrics.gauge(FINDINGS);
    for (const { check, reason } of this.ledger.findings) gauge.inc({ check, reason }, step);
  }
}
