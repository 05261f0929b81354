import type { Template } from '@evenkeel/devworkspace-api';
import { isDeeperThan } from '@evenkeel/runtime/internal';

/** What one workspace may cost the manager. Past a limit it fails with a message that names it. */
export const LIMITS = {
  /** Characters in one YAML or JSON file. */
  documentSize: 512 * 1024,
  /** Values, marks, runs of spaces and line ends in one file. Reading that many takes some 70 MiB. */
  tokens: 100_000,
  /** Characters after aliases or variables are expanded, in all of a workspace's imports, and in its containers. */
  expandedSize: 2 * 1024 * 1024,
  /** Characters in all of a workspace's inlined objects, with variables replaced. */
  inlinedSize: 512 * 1024,
  /** Levels of maps and lists. */
  nesting: 64,
  /** Imports within imports. */
  importDepth: 10,
  imports: 50,
  components: 200,
  commands: 1000,
  /** Characters in the commands of one event. Linux passes no longer argument to a shell. */
  eventSize: 128 * 1024,
} as const;

/** For what comes from the API server, which allows more levels than code that recurses has stack for. */
export function checkNesting(value: unknown, what: string): void {
  if (isDeeperThan(value, LIMITS.nesting))
    throw new Error(`${what} is nested deeper than the limit of ${LIMITS.nesting} levels`);
}

export function checkLimits(template: Template): void {
  checkNesting(template, 'the devfile');
  for (const list of ['components', 'commands'] as const) {
    if ((template[list]?.length ?? 0) > LIMITS[list])
      throw new Error(`DevWorkspace has more than the limit of ${LIMITS[list]} ${list}`);
  }
}
