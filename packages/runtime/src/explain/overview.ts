import type {
  ControllerExplanation,
  ExplainedCause,
  Explanation,
  Overview,
  OverviewEntry,
} from './explanation';

/** For each trouble. */
export const MAX_KEYS = 20;
/** Fewer recent reconciles are not worth a line. */
export const BUSY_RUNS = 3;

const TROUBLES = ['failing', 'fighting', 'busy'] as const;

function commonestCause({ reconciles }: ControllerExplanation): ExplainedCause {
  const counts = new Map<string, { readonly cause: ExplainedCause; readonly count: number }>();
  for (const { causes, times } of reconciles) {
    for (const cause of causes) {
      const id = JSON.stringify(cause);
      counts.set(id, { cause, count: (counts.get(id)?.count ?? 0) + times });
    }
  }
  return [...counts.values()].sort((a, b) => b.count - a.count)[0]?.cause ?? { event: 'unknown' };
}

function troubleOf({
  now,
  problems,
  recentRuns,
}: ControllerExplanation): OverviewEntry['trouble'] | undefined {
  // What it remembers is from before it lost the key.
  if (now.lease || now.state === 'standing by' || now.state === 'outside the view') return undefined;
  if (problems.some(({ type }) => type === 'failing')) return 'failing';
  if (recentRuns < BUSY_RUNS) return undefined;
  return problems.some(({ type }) => type === 'fight') ? 'fighting' : 'busy';
}

/** One line for each key, from the accounts of one replica or several. */
export function overviewOf(
  notStarted: Overview['notStarted'],
  explanations: readonly Explanation[],
): Overview {
  const entries = explanations
    .flatMap(({ object, controllers }) =>
      controllers.flatMap((account): OverviewEntry | [] => {
        const { controller, recentRuns, problems } = account;
        const trouble = troubleOf(account);
        if (!trouble) return [];
        return { controller, object, trouble, recentRuns, commonestCause: commonestCause(account), problems };
      }),
    )
    .sort((a, b) => b.recentRuns - a.recentRuns);
  const keys = TROUBLES.flatMap((wanted) =>
    entries.filter(({ trouble }) => trouble === wanted).slice(0, MAX_KEYS),
  );
  return { notStarted, keys };
}
