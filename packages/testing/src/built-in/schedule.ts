import { satisfying } from '../rules/checks';

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const DAYS = 'sun mon tue wed thu fri sat'.split(' ');
const SHORT_ZONES = 'CET EET EST GMT HST MET MST PRC ROC ROK UCT UTC WET'.split(' ');
const FIELDS = [
  { min: 0, max: 59 },
  { min: 0, max: 23 },
  { min: 1, max: 31 },
  { min: 1, max: 12, names: MONTHS },
  { min: 0, max: 6, names: DAYS },
];
const SHORTHAND =
  /^@(yearly|annually|monthly|weekly|daily|midnight|hourly|every [+-]?(0|([\d.]+([nuµm]?s|m|h))+))$/;

function isRange(text: string, { min, max, names = [] }: (typeof FIELDS)[number]): boolean {
  const [, from = '', to = from, step = '1'] =
    /^([*?]|\w+)(?:-(\w+))?(?:\/(\d+))?$/.exec(text.toLowerCase()) ?? [];
  const numberOf = (word: string): number => (/^\d+$/.test(word) ? Number(word) : min + names.indexOf(word));
  const isInOrder = min <= numberOf(from) && numberOf(from) <= numberOf(to) && numberOf(to) <= max;
  return Number(step) > 0 && (from === '*' || from === '?' || isInOrder);
}

function isSchedule(text: string): boolean {
  const words = text.trim().split(/\s+/);
  const fits = (field: (typeof FIELDS)[number], i: number): boolean =>
    (words[i] ?? '').split(',').every((range) => range === '' || isRange(range, field));
  return SHORTHAND.test(text) || (words.length === FIELDS.length && FIELDS.every(fits));
}

/** Cron libraries read more than Kubernetes does: seconds, `L`, `#`, or 7 for Sunday. */
export const schedule = satisfying(
  isSchedule,
  'must have five fields (minute, hour, day, month, weekday 0-6), or be such as @daily. A zone goes in timeZone',
);

export const timeZone = satisfying((name) => {
  try {
    const known = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
    // Intl ignores case, and takes offsets and abbreviations such as PST.
    if (/^[A-Z]{3}$/.test(name)) return SHORT_ZONES.includes(name);
    return /^[A-Z]/.test(name) && (known === name || known.toLowerCase() !== name.toLowerCase());
  } catch {
    return false;
  }
}, 'must be a time zone, such as Europe/Paris');
