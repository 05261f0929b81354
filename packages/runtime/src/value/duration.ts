/** Milliseconds, or text in Go's syntax such as `1h30m`. */
export type Duration = number | string;

const UNIT_MS: Readonly<Record<string, number>> = {
  ns: 1e-6,
  us: 1e-3,
  µs: 1e-3,
  μs: 1e-3,
  ms: 1,
  s: 1000,
  m: 60_000,
  h: 3_600_000,
};
const TERM = /(\d+(?:\.\d*)?|\.\d+)(ns|us|µs|μs|ms|s|m|h)/gy;

/** A duration in milliseconds. Throws on text that Go's `time.ParseDuration` would refuse. */
export function parseDuration(duration: Duration): number {
  if (typeof duration === 'number') {
    if (Number.isNaN(duration)) throw new RangeError('invalid duration NaN');
    return duration;
  }
  const unsigned = duration.replace(/^[+-]/, '');
  if (unsigned === '0') return 0;
  let total = 0;
  let parsed = 0;
  for (const [term, amount, unit = ''] of unsigned.matchAll(TERM)) {
    total += Number(amount) * (UNIT_MS[unit] ?? 0);
    parsed += term.length;
  }
  if (parsed === 0 || parsed < unsigned.length) {
    throw new RangeError(
      `invalid duration ${JSON.stringify(duration)}: use h, m, s or ms, as in "90s" or "1h30m"`,
    );
  }
  return duration.startsWith('-') ? -total : total;
}

/** Milliseconds as short text that `parseDuration` reads back: `1h30m`, `45s`, `250ms`. */
export function formatDuration(milliseconds: number): string {
  let rest = Math.round(Math.abs(milliseconds));
  if (rest === 0) return '0s';
  let text = milliseconds < 0 ? '-' : '';
  for (const unit of ['h', 'm', 's', 'ms']) {
    const size = UNIT_MS[unit] ?? 1;
    if (rest >= size) text += `${Math.floor(rest / size)}${unit}`;
    rest %= size;
  }
  return text;
}
