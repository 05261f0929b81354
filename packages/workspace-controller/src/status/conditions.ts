import type { WorkspaceCondition } from '@evenkeel/devworkspace-api/internal';
import { formatTime } from '@evenkeel/runtime';
import { STEPS } from './steps';
import { STORAGE_RECORDED } from './storage-record';

export const WARNING = 'DevWorkspaceWarning';
export const OUTDATED = 'SettingsOutdated';

const STEP_ORDER: readonly string[] = Object.keys(STEPS);
/** These exist only while they are true. */
const TRANSIENT = [WARNING, OUTDATED];
const MAX_MESSAGE_LENGTH = 8192;

export function isStorageRecord({ type }: WorkspaceCondition): boolean {
  return type === STORAGE_RECORDED;
}

export function isStep({ type }: WorkspaceCondition): boolean {
  return STEP_ORDER.includes(type);
}

/**
 * The stored conditions after a reconcile that reached `found`. Those that it did not reach become Unknown.
 * Failures and warnings come first, by message, then the steps in their order, and last the record of storage.
 */
export function mergeConditions(
  stored: readonly WorkspaceCondition[] = [],
  found: readonly WorkspaceCondition[],
  now: number,
): WorkspaceCondition[] {
  const unreached = stored
    .filter(
      ({ type }) =>
        ![...TRANSIENT, STORAGE_RECORDED].includes(type) && !found.some((other) => other.type === type),
    )
    .map(({ type }): WorkspaceCondition => ({ type, status: 'Unknown' }));
  return [...found, ...unreached]
    .map((condition) => {
      const next = { ...condition, message: condition.message?.slice(0, MAX_MESSAGE_LENGTH) };
      return stored.find((old) => isSame(old, next)) ?? { ...next, lastTransitionTime: formatTime(now) };
    })
    .sort((a, b) => STEP_ORDER.indexOf(a.type) - STEP_ORDER.indexOf(b.type) || compare(a.message, b.message))
    .concat(stored.filter(isStorageRecord));
}

const compare = (a = '', b = ''): number => Number(a > b) - Number(a < b);

function isSame(a: WorkspaceCondition, b: WorkspaceCondition): boolean {
  return (['type', 'status', 'reason', 'message'] as const).every((key) => (a[key] ?? '') === (b[key] ?? ''));
}

/** In epoch milliseconds; NaN for a condition that is absent or has no time. */
export function transitionTime(conditions: readonly WorkspaceCondition[] = [], type: string): number {
  return Date.parse(conditions.find((condition) => condition.type === type)?.lastTransitionTime ?? '');
}
