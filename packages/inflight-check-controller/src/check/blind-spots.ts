import type { Cache, View } from '@evenkeel/runtime';
import type { Finding } from './check';
import { listOf } from './wording';

/** Says which of a check's views are incomplete, so that its silence about them is not taken for health. */
export function blindSpots(views: readonly View[], cache: Cache): Finding[] {
  const unseen = views.filter((view) => !cache.sees(view)).map(({ kind }) => kind.plural);
  if (unseen.length === 0) return [];
  return [
    {
      reason: 'CannotSee',
      subject: unseen.join(),
      message: `Can't see all ${listOf(unseen)}`,
      advice: 'A cause among them would be missed: grant get, list and watch on them in a ClusterRole.',
    },
  ];
}
