import { parseDuration } from '@evenkeel/runtime';
import { Cron } from 'croner';

/** The first tick after a time, both in epoch milliseconds. Infinity when there is none. */
export type Schedule = (after: number) => number;

/** Five cron fields, `@daily` and the like, or `@every 1h`, after an optional `CRON_TZ=zone`. Throws on anything else. */
export function parseSchedule(text: string): Schedule {
  const [, timezone, pattern = ''] = /^(?:(?:CRON_)?TZ=(\S+)\s+)?(.*)$/s.exec(text.trim()) ?? [];
  if (pattern.startsWith('@every ')) {
    const period = Math.max(parseDuration(pattern.slice('@every '.length).trim()), 1000);
    return (after) => after + period;
  }
  if (!pattern.startsWith('@') && pattern.split(/\s+/).length !== 5) {
    throw new RangeError(`expected five cron fields in ${JSON.stringify(text)}`);
  }
  // In Kubernetes' dialect `?` is `*`. Without a callback, Cron only calculates.
  const cron = new Cron(pattern.replaceAll('?', '*').replace('@midnight', '@daily'), { timezone });
  const schedule: Schedule = (after) => cron.nextRun(new Date(after))?.getTime() ?? Infinity;
  // An unknown time zone shows only now.
  schedule(0);
  return schedule;
}
