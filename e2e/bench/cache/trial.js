const { fork } = require('node:child_process');
const { once } = require('node:events');
const { join } = require('node:path');
const { Pod } = require('@evenkeel/runtime');
const { apiServerCpuSeconds, collectGarbage } = require('../harness/cluster');
const { delay, now } = require('../harness/flow');
const { end, usageOf } = require('../harness/processes');
const { percentile } = require('../harness/report');
const { nameOf, traitsOf } = require('../pods/template');

const WRITES_PER_SECOND = 50;
const PATIENCE_MS = 60_000;

let rounds = 0;

/** One contender's process, from its start. Each method returns figures. */
class Trial {
  constructor(contender, store) {
    this.contender = contender;
    this.store = store;
  }

  /** Without a `kind`, it caches pods. */
  async sync(count, kind) {
    const { cluster } = this.store;
    await collectGarbage(cluster);
    const serverBefore = await apiServerCpuSeconds(cluster);
    const startedAt = now();
    const script = join(__dirname, `${this.contender}.js`);
    const custom = kind && { group: kind.group, version: kind.version, kind: kind.kind, plural: kind.plural };
    const task = { kubeconfigPath: cluster.kubeconfigPath, count, custom };
    // The flag only lets `liveHeap` ask for a collection, after the peak has been read.
    this.child = fork(script, [JSON.stringify(task)], { execArgv: ['--expose-gc'] });
    const { at, stallMs, loadCpuSeconds } = await this.answer();
    const usage = usageOf(this.child);
    const serverCpuSeconds = (await apiServerCpuSeconds(cluster)) - serverBefore;
    return { ...usage, seconds: (at - startedAt) / 1000, stallMs, loadCpuSeconds, serverCpuSeconds };
  }

  async relist() {
    const { stallMs } = await this.ask('relist');
    return { relistStallMs: stallMs, relistPeakMiB: usageOf(this.child).peakMiB };
  }

  async liveHeap() {
    return { liveHeapMiB: (await this.ask('liveHeap')).liveHeapMiB };
  }

  async tracking() {
    const { lookup, tracking, wakeUp } = await this.ask('timeTracking');
    return { lookup, tracking, wakeUp };
  }

  /** The contender is stopped while the changes are written, or the writing would set the pace. */
  async catchUp(count) {
    const round = ++rounds;
    const before = await this.ask('expect', { count, round: traitsOf(0, { round }).round });
    this.child.kill('SIGSTOP');
    await this.store.put(0, count, { round, batchSize: 1 });
    const startedAt = now();
    this.child.kill('SIGCONT');
    const { at, cpuSeconds } = await this.answer();
    return {
      eventsPerSecond: count / ((at - startedAt) / 1000),
      cpuPerEventMs: ((cpuSeconds - before.cpuSeconds) * 1000) / count,
    };
  }

  /** From just before each write is sent, so the API server's share is included. */
  async delays(count) {
    const { round } = traitsOf(0, { round: ++rounds });
    await this.ask('expect', { count, round, byName: true });
    const sentAt = new Map();
    const startedAt = now();
    const write = async (_, index) => {
      await delay(startedAt + (index * 1000) / WRITES_PER_SECOND - now());
      const pod = nameOf(traitsOf(index));
      sentAt.set(pod.name, now());
      await this.store.cluster.client.patch(Pod, pod, { metadata: { annotations: { round } } });
    };
    const [{ seenAt }] = await Promise.all([this.answer(), ...Array.from({ length: count }, write)]);
    const delays = seenAt.map(([name, at]) => at - sentAt.get(name));
    return { p50: percentile(delays, 0.5), p99: percentile(delays, 0.99) };
  }

  async end() {
    if (this.child) await end(this.child);
  }

  ask(command, argument) {
    this.child.send({ command, argument });
    return this.answer();
  }

  async answer() {
    const exited = new AbortController();
    const giveUp = () => exited.abort(new Error(`${this.contender} ended or did not answer`));
    const timer = setTimeout(giveUp, PATIENCE_MS);
    this.child.once('exit', giveUp);
    try {
      return (await once(this.child, 'message', { signal: exited.signal }))[0];
    } finally {
      clearTimeout(timer);
      this.child.off('exit', giveUp);
    }
  }
}

module.exports = { Trial };
