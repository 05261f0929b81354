import { PerformanceObserver } from 'node:perf_hooks';
import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';

/** Both halves. V8 would go on to 32 MiB or more, which saves no time: what a controller keeps, it keeps for long. */
const YOUNG_GENERATION_BYTES = 8 * 2 ** 20;

/**
 * Tunes V8 for a process that mostly holds a cache, except where Node was given a flag. This is the whole
 * process's business, so never a library's.
 */
export function tuneV8(): void {
  const given = [...process.execArgv, process.env.NODE_OPTIONS ?? ''].join(' ').replaceAll('_', '-');
  const setDefault = (flag: string, value: number): void => {
    if (!given.includes(`--${flag}=`)) setFlagsFromString(`--${flag}=${value}`);
  };
  // By default the heap may grow to four times what is live.
  setDefault('heap-growing-percent', 10);
  // Node 20 would optimize much that is only lukewarm, which costs more than it saves. Later ones lack the flag.
  if (process.versions.node.startsWith('20.')) setDefault('interrupt-budget', 1_000_000);
  if (!given.includes('-semi-space-')) limitYoungGeneration();
}

/** The limit cannot be set once Node runs. So growth is stopped at the size, and let go on when idleness has shrunk it. */
function limitYoungGeneration(): void {
  let factor: number | undefined;
  const steer = (): void => {
    const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space');
    const wanted = (young?.space_size ?? 0) >= YOUNG_GENERATION_BYTES ? 1 : 2;
    if (wanted !== factor) setFlagsFromString(`--semi-space-growth-factor=${(factor = wanted)}`);
  };
  steer();
  new PerformanceObserver(steer).observe({ entryTypes: ['gc'] });
}
