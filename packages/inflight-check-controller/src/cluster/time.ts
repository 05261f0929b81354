import { type Duration, messageOf, parseDuration } from '@evenkeel/runtime';

/** A timestamp in epoch milliseconds. Undefined when it is absent or no timestamp. */
export function timeOf(timestamp: string | undefined): number | undefined {
  const time = Date.parse(timestamp ?? '');
  return Number.isNaN(time) ? undefined : time;
}

/** A duration that someone wrote on an object. Undefined when it is absent or no duration. */
export function durationOf(text: string | undefined): number | undefined {
  try {
    return text === undefined ? undefined : parseDuration(text);
  } catch {
    return undefined;
  }
}

/** An option's duration in milliseconds. Throws an error that names the option. */
export function durationOption(option: string, duration: Duration): number {
  try {
    const milliseconds = parseDuration(duration);
    if (milliseconds < 0) throw new RangeError(`${duration} is negative`);
    return milliseconds;
  } catch (error) {
    throw new RangeError(`Inflight check option ${option}: ${messageOf(error)}`, { cause: error });
  }
}
