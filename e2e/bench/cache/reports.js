const { fixed, table, target } = require('../harness/report');

const stall = (ms) => target('< 100 ms', ms < 100);

/** A row that compares one figure of two contenders. */
function compared(label, [ours, theirs], figure, { unit = '', digits = 0, limit }) {
  const ratio = ours[figure] / theirs[figure];
  return [
    label,
    ...[ours, theirs].map((figures) => `${fixed(figures[figure], digits)} ${unit}`.trim()),
    `${fixed(ratio, 2)}×`,
    limit && target(`≤ ${fixed(limit, 2)}×`, ratio <= limit),
  ];
}

const HEADER = ['Figure', 'evenkeel', 'client-node', 'Ratio', 'Target'];
const SECONDS = { unit: 's', digits: 2 };
const MIB = { unit: 'MiB' };

function reportSync(title, { library, operator, 'client-node': baseline }, limits) {
  const both = [library, baseline];
  const growth = library.relistPeakMiB / library.peakMiB;
  table(title, HEADER, [
    compared('Start to all reconciled', both, 'seconds', { ...SECONDS, limit: limits.seconds }),
    compared('Peak resident memory', both, 'peakMiB', { ...MIB, limit: limits.peakMiB }),
    ...(operator
      ? [
          compared('The same, through operator.main()', [operator, baseline], 'peakMiB', {
            ...MIB,
            limit: limits.operator,
          }),
        ]
      : []),
    compared('Live heap', both, 'liveHeapMiB', MIB),
    compared('Own CPU time', both, 'cpuSeconds', SECONDS),
    compared('Of that, for loading code', both, 'loadCpuSeconds', SECONDS),
    compared("The API server's CPU time", both, 'serverCpuSeconds', SECONDS),
    [
      'Longest stall in the sync',
      ...both.map(({ stallMs }) => `${fixed(stallMs)} ms`),
      '',
      stall(library.stallMs),
    ],
    ['Longest stall in a relist', `${fixed(library.relistStallMs)} ms`, '', '', stall(library.relistStallMs)],
    ['Peak after a relist', `${fixed(library.relistPeakMiB)} MiB`, '', '', target('not doubled', growth < 2)],
  ]);
}

function reportWatch({ library, 'client-node': baseline }, events) {
  const both = [library, baseline];
  table('Watching', HEADER, [
    compared(`Events a second, from a backlog of ${fixed(events)}`, both, 'eventsPerSecond', {}),
    compared('Own CPU time per event', both, 'cpuPerEventMs', { unit: 'ms', digits: 2, limit: 1 }),
    compared('The same in a second backlog, with warm code', both, 'cpuPerLaterEventMs', {
      unit: 'ms',
      digits: 2,
    }),
    compared('Write to reconcile, p50', both, 'p50', { unit: 'ms', digits: 1 }),
    compared('Write to reconcile, p99', both, 'p99', { unit: 'ms', digits: 1 }),
  ]);
}

function reportHistory({ library, 'without-history': without }) {
  table(
    'What `explain` costs',
    ['Figure', 'With it', 'Without', 'Ratio', 'Target'],
    [
      compared('Start to all reconciled', [library, without], 'seconds', { ...SECONDS, limit: 1.05 }),
      compared('Peak resident memory', [library, without], 'peakMiB', { ...MIB, limit: 1.05 }),
    ],
  );
}

function reportGrowth(sizes, bySize) {
  const slope = (figure, i) => (bySize[i + 1][figure] - bySize[i][figure]) / (sizes[i + 1] - sizes[i]);
  // Both allow for noise, and for a larger heap missing the processor's cache. A scan would take five times as long.
  const linear = (figure) => target('linear', slope(figure, 1) <= 1.5 * slope(figure, 0));
  const flat = (figure) => target('flat', bySize[2][figure] <= 2 * bySize[1][figure]);
  const short = (figure) => stall(Math.max(...bySize.map((figures) => figures[figure])));
  const row = (label, figure, digits, judge) => [
    label,
    ...bySize.map((figures) => fixed(figures[figure], digits)),
    judge(figure),
  ];
  table(
    'Growth',
    ['Pods', ...sizes.map((size) => fixed(size)), 'Target'],
    [
      row('Start to all reconciled, s', 'seconds', 1, linear),
      row('Peak resident memory, MiB', 'peakMiB', 0, linear),
      row('Live heap, MiB', 'liveHeapMiB', 0, linear),
      row('Longest stall in the sync, ms', 'stallMs', 0, short),
      row('Longest stall in a relist, ms', 'relistStallMs', 0, short),
      row('An index lookup that finds 20 pods, µs', 'lookup', 1, flat),
      row('A change that wakes 20 readers, µs', 'wakeUp', 1, flat),
      row("Tracking one reconcile's three reads, µs", 'tracking', 1, flat),
    ],
  );
}

module.exports = { reportGrowth, reportHistory, reportSync, reportWatch };
