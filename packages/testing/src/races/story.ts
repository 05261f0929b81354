import { isRecord, keyOf, type KubeObject, messageOf } from '@evenkeel/runtime';
import { changedPaths, formatPath, resourceName, seenThrough, valueAtPath } from '@evenkeel/runtime/internal';
import { titleOf } from '../checks/without-history';
import type { Change } from '../storage/store';
import { type Author, describeWork, type Reconcile, type Step } from './journal';

type ChangeStep = Extract<Step, { type: 'change' }>;

/**
 * A story that would be longer leaves out the writes that neither a deviation nor a difference points to. If that is
 * not enough, it keeps only the first write for each key, where things began to go wrong.
 */
const MAX_FULL_LENGTH = 12;
const MAX_FIELDS = 3;
const MAX_VALUE_LENGTH = 80;
const BOOKKEEPING =
  /^metadata\.(resourceVersion|generation|managedFields)|Time$|observedGeneration$|\.applied\.evenkeel\./;

function subjectOf({ before, after }: Change): string {
  const object = after ?? before;
  return object ? titleOf(object) : '';
}

function fieldsIn(value: unknown, path: string): string[] {
  if (BOOKKEEPING.test(path)) return [];
  if (isRecord(value))
    return Object.entries(value).flatMap(([key, child]) => fieldsIn(child, `${path}.${key}`));
  const text = typeof value === 'string' && /^\S+$/.test(value) ? value : JSON.stringify(value ?? null);
  return [`\`${path}: ${text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}…` : text}\``];
}

function describeChange(change: Change): string {
  const { before, after } = change;
  const subject = subjectOf(change);
  if (!before) return `created ${subject}`;
  if (!after) return before.metadata.finalizers ? `let go of ${subject}` : `deleted ${subject}`;
  if (after.metadata.deletionTimestamp && !before.metadata.deletionTimestamp)
    return `began to delete ${subject}`;
  const fields = [...changedPaths(before, after)].flatMap((path) =>
    fieldsIn(valueAtPath(after, path), formatPath(path)),
  );
  const more = fields.length > MAX_FIELDS ? ' and more' : '';
  return fields.length > 0
    ? `wrote ${fields.slice(0, MAX_FIELDS).join(', ')}${more} to ${subject}`
    : `wrote ${subject}`;
}

function nameOf(author: Author): string {
  return typeof author === 'string' ? author : describeWork(author);
}

/** The objects that it read, or looked for, in a state that the server had left. */
function staleReadsOf({ undelivered, reads = [], key, primary }: Reconcile): string[] {
  const wasRead = (change: Change, whole: KubeObject): boolean =>
    (whole.kind === primary && keyOf(whole) === key) ||
    reads.some(({ informer: { view }, topic }) => {
      if (resourceName(view.kind) !== resourceName(change.kind)) return false;
      try {
        const object = seenThrough(view, whole);
        return object && topic.indexer(object).includes(topic.value) && (topic.accepts?.(object) ?? true);
      } catch {
        // The cache leaves out such an object too.
        return false;
      }
    });
  const stale = undelivered.filter((change) =>
    [change.before, change.after].some((one) => one && wasRead(change, one)),
  );
  const describe = (change: Change): string => {
    const news = !change.before ? 'it' : change.after ? 'a change' : 'its deletion';
    return `${subjectOf(change)} before its watch delivered ${news}`;
  };
  const firsts = stale.filter(
    (change, index) => stale.findIndex((one) => subjectOf(one) === subjectOf(change)) === index,
  );
  return firsts.slice(0, MAX_FIELDS).map(describe);
}

/** True of a step and itself, and of two writes by one controller for one key. */
function isSameAuthor(a: Step, b: Step): boolean {
  if (a.type !== 'change' || b.type !== 'change' || typeof a.author === 'string') return a === b;
  return nameOf(a.author) === nameOf(b.author);
}

function changesIn(steps: readonly Step[]): ChangeStep[] {
  return steps.filter((step) => step.type === 'change');
}

/** Puts the journal of a failed run into words, from its first deviation on. */
export class Story {
  private readonly changes: readonly ChangeStep[];

  constructor(
    private readonly steps: readonly Step[],
    /** As `compareEndStates` gives them. */
    private readonly differences: readonly string[],
  ) {
    this.changes = changesIn(steps);
  }

  tell(): string[] {
    const { steps } = this;
    const lagging = steps.flatMap((step) => (step.type === 'lag' ? step.change : []));
    const told = steps
      .slice(steps.findIndex(({ type }) => type === 'note' || type === 'lag'))
      .filter((step) => step.type !== 'change' || !lagging.includes(step.change))
      .filter((step) => step.type !== 'change' || step.isDisturbed || this.differs(step.change));
    const lines = (some: readonly Step[]): string[] => [
      ...new Set(some.flatMap((step) => this.describe(step))),
    ];
    const telling = told.filter((step) => this.isTelling(step));
    const firsts = telling.filter((step) => step === telling.find((other) => isSameAuthor(step, other)));
    return [told, telling].map(lines).find(({ length }) => length <= MAX_FULL_LENGTH) ?? lines(firsts);
  }

  /** The last words of the controllers, in another run, on the objects that differ. */
  contrastWith(usual: readonly Step[]): string[] {
    return changesIn(usual)
      .filter(({ change, author }) => author !== 'The test' && this.differs(change))
      .slice(-MAX_FIELDS)
      .map(({ change, author }) => `${nameOf(author)} ${describeChange(change)}.`);
  }

  private differs(change: Change): boolean {
    const subject = subjectOf(change);
    return this.differences.some(
      (line) => line.startsWith(`${subject}:`) || line.startsWith(`${subject} is`),
    );
  }

  private isTelling(step: Step): boolean {
    if (step.type !== 'change') return step.type !== 'end';
    const { author, change } = step;
    if (author === 'The test' || this.differs(change)) return true;
    return typeof author !== 'string' && (author.isDeviant ?? staleReadsOf(author).length > 0);
  }

  private describe(step: Step): string[] {
    if (step.type === 'note') return [`${step.text}.`];
    if (step.type === 'change') return [`${this.describeWrite(step)}.`];
    if (step.type === 'lag') {
      const author = this.changes.find(({ change }) => change === step.change)?.author ?? 'The test';
      return [
        `${nameOf(author)} ${describeChange(step.change)}, but the watch of ${step.change.kind.kind} lagged.`,
      ];
    }
    const { reconcile } = step;
    const stale = this.changes.some(({ author }) => author === reconcile) ? [] : staleReadsOf(reconcile);
    const read = stale.length > 0 ? ` read ${stale.join(' and ')}, and` : '';
    if (reconcile.error !== undefined)
      return [`${nameOf(reconcile)}${read} failed: ${messageOf(reconcile.error)}`];
    return read ? [`${nameOf(reconcile)}${read} wrote nothing.`] : [];
  }

  private describeWrite(step: ChangeStep): string {
    const { author, change } = step;
    const isFirst = this.changes.find((other) => other.author === author) === step;
    const stale = isFirst && typeof author !== 'string' ? staleReadsOf(author) : [];
    const isLast = this.changes.findLast((other) => subjectOf(other.change) === subjectOf(change)) === step;
    return [
      nameOf(author),
      stale.length > 0 ? ` read ${stale.join(' and ')}, and ` : ' ',
      describeChange(change),
      isLast && author !== 'The test' && this.differs(change)
        ? `, which never ${change.after ? 'changed again' : 'came back'}`
        : '',
    ].join('');
  }
}
