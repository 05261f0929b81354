const { apiServerCpuSeconds } = require('../harness/cluster');
const { delay, until } = require('../harness/flow');
const { percentile, progress } = require('../harness/report');
const { configure, prepareWorkspaces } = require('./scene');

/** Longer than the second between two batches of throttled writes. */
const QUIET_MS = 2000;
/** Several times the interval at which the manager looks for absent kinds. */
const IDLE_MS = 10_000;

/** What is measured while one manager process runs. Each method returns figures. */
class Trial {
  constructor({ cluster, audit, standIn }, manager) {
    Object.assign(this, { cluster, audit, standIn, manager });
  }

  /** Resolves to the requests since the last call, once they have stopped coming. */
  async requestsUntilQuiet() {
    const requests = [];
    for (;;) {
      await delay(QUIET_MS);
      const more = this.audit.take();
      if (more.length === 0) return requests;
      requests.push(...more);
    }
  }

  async burst(prefix, count) {
    const { cluster, manager } = this;
    const { runningSince } = this.standIn;
    const create = await prepareWorkspaces(cluster, prefix, count);
    const [ownBefore, serverBefore] = [manager.usage().cpuSeconds, await apiServerCpuSeconds(cluster)];
    const startedAt = performance.now();
    const uids = await create();
    let reportedAt = startedAt;
    await until(() => {
      manager.assertRunning();
      const running = uids.filter((uid) => runningSince.has(uid)).length;
      if (performance.now() - reportedAt > 20_000) {
        reportedAt = performance.now();
        progress(`${running} of ${count} are Running`);
      }
      return running === count;
    });
    const runningAt = uids.map((uid) => runningSince.get(uid));
    const seconds = (Math.max(...runningAt) - startedAt) / 1000;
    const requests = [...this.audit.take(), ...(await this.requestsUntilQuiet())];
    const { peakMiB, cpuSeconds } = manager.usage();
    const each = (test) => requests.filter(test).length / count;
    return {
      requests,
      figures: {
        seconds,
        medianShare: (percentile(runningAt, 0.5) - startedAt) / 1000 / seconds,
        peakMiB,
        cpuSeconds: cpuSeconds - ownBefore,
        serverCpuSeconds: (await apiServerCpuSeconds(cluster)) - serverBefore,
        writes: each(({ isWrite }) => isWrite),
        reads: each(({ isWrite }) => !isWrite),
        conflicts: each(({ isConflict }) => isConflict),
      },
    };
  }

  async idle() {
    await delay(IDLE_MS);
    return this.audit.take().length;
  }

  /** A setting that every pod depends on. */
  async editConfiguration() {
    await configure(this.cluster, { imagePullPolicy: 'IfNotPresent' });
    const writes = (await this.requestsUntilQuiet()).filter(({ isWrite }) => isWrite);
    const bySecond = new Map();
    for (const { at } of writes)
      bySecond.set(Math.floor(at / 1000), (bySecond.get(Math.floor(at / 1000)) ?? 0) + 1);
    return {
      statusWrites: writes.filter(({ what }) => what.endsWith('devworkspaces/status')).length,
      writes: writes.length,
      busiestSecond: Math.max(0, ...bySecond.values()),
      peakMiB: this.manager.usage().peakMiB,
    };
  }
}

module.exports = { IDLE_MS, Trial };
