// Starts a burst of workspaces under the built binary, and counts its requests in the audit log.
const { withCluster } = require('./harness/cluster');
const { wipeNamespaces } = require('./harness/etcd');
const { withManager } = require('./harness/processes');
const { fixed, medians, percentile, progress, RUNS, scaled, table, target } = require('./harness/report');
const { AuditLog } = require('./workspaces/audit-log');
const { chooseCrds, configure, managerAccount, startStandIn, USER } = require('./workspaces/scene');
const { IDLE_MS, Trial } = require('./workspaces/trial');

const BURST = scaled(100);
const CROWD = scaled(1000);
/** Half of what the DevWorkspace Operator takes on two cores. */
const AIM_SECONDS = 22.5;

/** Runs `use` under a new manager process, and then removes every namespace whose name has the prefix. */
async function withTrial(scene, prefix, use) {
  const result = await withManager(scene.account, ['--controllers=workspace'], async (manager) => {
    await manager.logged(/Controller started[^]*Controller started/);
    const trial = new Trial(scene, manager);
    await trial.requestsUntilQuiet();
    return use(trial, manager.usage());
  });
  await wipeNamespaces(scene.cluster, prefix);
  return result;
}

async function measureBursts(scene) {
  const [runs, inBursts, alone] = [[], [], []];
  for (let run = 0; run < RUNS; run++) {
    await withTrial(scene, `run${run}-`, async (trial, atStart) => {
      const burst = await trial.burst(`run${run}-burst`, BURST);
      progress(
        `${BURST} workspaces: ${fixed(burst.figures.seconds, 1)} s, ${fixed(burst.figures.peakMiB)} MiB`,
      );
      const idleRequests = await trial.idle();
      const single = await trial.burst(`run${run}-alone`, 1);
      runs.push({
        ...burst.figures,
        idleRequests,
        aloneSeconds: single.figures.seconds,
        startMiB: atStart.peakMiB,
        startCpuSeconds: atStart.cpuSeconds,
      });
      inBursts.push(...burst.requests);
      alone.push(...single.requests);
    });
  }
  return { figures: medians(runs), inBursts, alone };
}

function reportBursts({ figures, inBursts, alone }, whose) {
  const { writes, reads, conflicts, idleRequests, peakMiB, seconds, medianShare } = figures;
  table(
    `${BURST} workspaces at once, under ${whose}`,
    ['Figure', 'evenkeel', 'Target'],
    [
      ['Writes per workspace', fixed(writes, 1), target('≤ 13.6', writes <= 13.6)],
      ['Reads per workspace', fixed(reads, 1)],
      ['Conflicts per workspace', fixed(conflicts, 2), target('≤ 0.1', conflicts <= 0.1)],
      [`Requests in ${IDLE_MS / 1000} idle seconds`, idleRequests, target('0', idleRequests === 0)],
      ['Peak resident memory', `${fixed(peakMiB)} MiB`, target('≤ 130 MiB', peakMiB <= 130)],
      ['All Running', `${fixed(seconds, 1)} s`, target(`≤ ${AIM_SECONDS} s`, seconds <= AIM_SECONDS)],
      [
        'Half of them Running, as a share of that',
        fixed(medianShare, 2),
        target('≤ 0.6', medianShare <= 0.6),
      ],
      ['Own CPU time', `${fixed(figures.cpuSeconds, 1)} s`],
      ['Own CPU time before that, to start', `${fixed(figures.startCpuSeconds, 2)} s`],
      ["The API server's CPU time", `${fixed(figures.serverCpuSeconds, 1)} s`],
      ['One workspace alone', `${fixed(figures.aloneSeconds, 2)} s`],
    ],
  );
  const timesOf = (requests, kind) => requests.filter(({ what }) => what === kind).map(({ ms }) => ms);
  const rows = [...new Set(inBursts.map(({ what }) => what))].map((kind) => [
    kind,
    fixed(timesOf(inBursts, kind).length / RUNS / BURST, 2),
    percentile(timesOf(alone, kind), 0.5),
    percentile(timesOf(inBursts, kind), 0.5),
  ]);
  table("The manager's requests", ['Request', 'Per workspace', 'Alone, ms', 'In the burst, ms'], rows);
}

async function measureCrowd(scene, burst) {
  progress(`Starting ${fixed(CROWD)} workspaces`);
  await withTrial(scene, 'crowd-', async (trial) => {
    const { writes, conflicts, peakMiB, seconds } = (await trial.burst('crowd-burst', CROWD)).figures;
    const kibEach = (peak, count) => ((peak - burst.startMiB) * 1024) / count;
    const [few, many] = [kibEach(burst.peakMiB, BURST), kibEach(peakMiB, CROWD)];
    table(
      `${fixed(CROWD)} workspaces at once, run once`,
      ['Figure', 'evenkeel', 'Target'],
      [
        ['Writes per workspace', fixed(writes, 1), target('≤ 13.6', writes <= 13.6)],
        ['Conflicts per workspace', fixed(conflicts, 2), target('≤ 0.1', conflicts <= 0.1)],
        ['Peak resident memory', `${fixed(peakMiB)} MiB`],
        [
          'Of that, per workspace',
          `${fixed(many)} KiB`,
          target(`≤ the ${fixed(few)} KiB of ${BURST}`, many <= few),
        ],
        ['All Running', `${fixed(seconds, 1)} s`],
      ],
    );

    progress('Editing the configuration');
    const edit = await trial.editConfiguration();
    const others = edit.writes - edit.statusWrites;
    table(
      'One configuration edit after that',
      ['Figure', 'evenkeel', 'Target'],
      [
        ['Status writes', fixed(edit.statusWrites), target('≤ 1 each', edit.statusWrites <= CROWD)],
        ['Other writes', others, target('0', others === 0)],
        ['Writes in the busiest second', edit.busiestSecond, target('≤ 20', edit.busiestSecond <= 20)],
        ['Peak resident memory', `${fixed(edit.peakMiB)} MiB`],
      ],
    );
  });
}

async function main() {
  const { crds, whose } = chooseCrds();
  const audit = new AuditLog(USER);
  process.once('exit', () => audit.remove());
  await withCluster({ crds, flags: audit.flags }, async (cluster) => {
    const account = await managerAccount(cluster);
    await configure(cluster);
    const scene = { cluster, audit, account, standIn: await startStandIn(cluster) };
    try {
      const bursts = await measureBursts(scene);
      reportBursts(bursts, whose);
      await measureCrowd(scene, bursts.figures);
    } finally {
      await scene.standIn.stop();
    }
  });
}

void main();
