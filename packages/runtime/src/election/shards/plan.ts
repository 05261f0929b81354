/**
 * Who should hold each shard. Every replica works this out from the same Leases, so none has to ask
 * another. Shares differ by one at most, and a shard moves only if its holder has gone or has too many.
 */
export function planShards(holders: readonly (string | undefined)[], members: readonly string[]): string[] {
  const least = Math.floor(holders.length / members.length);
  const hasExtra = (member: string): boolean => holders.filter((holder) => holder === member).length > least;
  // Not by how many each has: that order would change during a handover, and the plan with it.
  const sorted = members.toSorted();
  const ranked = [...sorted.filter(hasExtra), ...sorted.filter((member) => !hasExtra(member))];
  const room = new Map(
    ranked.map((member, rank) => [member, least + Number(rank < holders.length % members.length)]),
  );

  const kept = holders.map((holder = '') => {
    const left = room.get(holder) ?? 0;
    if (left > 0) room.set(holder, left - 1);
    return left > 0 ? holder : undefined;
  });
  const takers = sorted.flatMap((member) => Array<string>(room.get(member) ?? 0).fill(member));
  return kept.map((holder) => holder ?? takers.shift() ?? '');
}
