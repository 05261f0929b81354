// Results go to standard output as Markdown, and progress to standard error.

/** 1 for the full size. `BENCH_SCALE=0.1` tries a benchmark out; its verdicts then mean little. */
const SCALE = Number(process.env.BENCH_SCALE ?? 1);
const RUNS = Number(process.env.BENCH_RUNS ?? 3);
if (!(SCALE > 0 && SCALE <= 1)) throw new RangeError('BENCH_SCALE must be above 0 and at most 1');
if (!(Number.isInteger(RUNS) && RUNS > 0)) throw new RangeError('BENCH_RUNS must be a positive integer');

const scaled = (count) => Math.ceil(count * SCALE);
const progress = (text) => console.error(`  [${process.uptime().toFixed(0).padStart(3)} s] ${text}`);

function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

/** The median of each figure, over runs that report the same figures. */
function medians(runs) {
  const valuesOf = (figure) => runs.map((run) => run[figure]);
  return Object.fromEntries(
    Object.keys(runs[0]).map((figure) => [figure, percentile(valuesOf(figure), 0.5)]),
  );
}

const fixed = (value, digits = 0) =>
  value.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** A miss fails the benchmark, once it has reported everything. */
function target(text, isMet) {
  if (!isMet) process.exitCode = 1;
  return `${text}: ${isMet ? 'met' : '**missed**'}`;
}

function table(title, header, rows) {
  const widths = header.map((_, i) =>
    Math.max(3, ...[header, ...rows].map((row) => `${row[i] ?? ''}`.length)),
  );
  const line = (row) => `| ${widths.map((width, i) => `${row[i] ?? ''}`.padEnd(width)).join(' | ')} |`;
  const rule = widths.map((width) => '-'.repeat(width));
  console.log(`\n### ${title}\n\n${[header, rule, ...rows].map(line).join('\n')}\n`);
}

module.exports = { fixed, medians, percentile, progress, RUNS, SCALE, scaled, table, target };
