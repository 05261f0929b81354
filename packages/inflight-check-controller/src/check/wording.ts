import { formatDuration } from '@evenkeel/runtime';

const MAX_NAMES = 10;
const MAX_QUOTED_LENGTH = 300;
const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];

/** An age to the precision that a person wants: `45s`, `2h5m`, `3d`. */
export function formatAge(milliseconds: number): string {
  const age = Math.max(0, milliseconds);
  if (age >= 2 * DAY) return `${Math.floor(age / DAY)}d`;
  const unit = age < MINUTE ? SECOND : age < 10 * HOUR ? MINUTE : HOUR;
  return formatDuration(age - (age % unit));
}

/** The first few names, and a count of the rest. */
export function listOf(names: readonly string[]): string {
  const shown = names.slice(0, MAX_NAMES).join(', ');
  return names.length > MAX_NAMES ? `${shown} and ${names.length - MAX_NAMES} more` : shown;
}

/** `pod a`, or `pods a, b`. */
export function named(noun: string, names: readonly string[]): string {
  return `${noun}${names.length === 1 ? '' : 's'} ${listOf(names)}`;
}

/** Someone else's text, on one line and of bounded length. */
export function excerpt(text: string): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return line.length > MAX_QUOTED_LENGTH ? `${line.slice(0, MAX_QUOTED_LENGTH)}…` : line;
}
