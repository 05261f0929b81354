import type {
  ExplainedCause,
  ExplainedObject,
  ExplainedRead,
  ExplainedReconcile,
  ExplainedText,
  ExplainedWrite,
  Explanation,
} from './explanation';
import { isBeside } from './names';
import { problemsIn } from './problems';

/** Asked about each object outside the explained one's namespace. */
export type MaySee = (object: ExplainedObject) => boolean;

const HIDDEN_TEXT = 'something that names what is hidden from you';

export function restrictText(text: ExplainedText, maySee: MaySee): ExplainedText {
  // Not `every`, so that whoever collects the questions gets them all.
  return text.about?.map(maySee).includes(false) ? { text: HIDDEN_TEXT, hidden: true } : text;
}

/** Of what is hidden only the kind stays: not whether it exists, how many there are, or what happened to it. */
export function restrict({ object: subject, controllers }: Explanation, maySeeOther: MaySee): Explanation {
  const maySee: MaySee = (object) => !object.hidden && (isBeside(object, subject) || maySeeOther(object));

  function shown<T extends { readonly object?: ExplainedObject }>(
    items: readonly T[],
    blank: (object: ExplainedObject) => T,
  ): T[] {
    const hidden = new Map<string, T>();
    const visible = items.filter(({ object }) => {
      if (!object || maySee(object)) return true;
      hidden.set(object.resource, blank({ kind: object.kind, resource: object.resource, hidden: true }));
      return false;
    });
    // Last and in a fixed order, since a place among the absent ones would tell.
    return [...visible, ...[...hidden].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, item]) => item)];
  }

  const restrictReconcile = (reconcile: ExplainedReconcile): ExplainedReconcile => ({
    ...reconcile,
    causes: shown<ExplainedCause>(reconcile.causes, (object) => ({ event: 'changed', object })),
    lacked: reconcile.lacked?.filter(({ object }) => maySee(object)),
    writes: shown<ExplainedWrite>(reconcile.writes, (object) => ({ object, effect: 'changed' })),
    skipped: shown(reconcile.skipped, (object) => ({ object })),
    error: reconcile.error && restrictText(reconcile.error, maySee),
  });

  return {
    object: subject,
    controllers: controllers.map((account) => {
      const { controller, now, waitingFor } = account;
      const reconciles = account.reconciles.map(restrictReconcile);
      return {
        ...account,
        now: { ...now, reasons: now.reasons?.map((reason) => restrictText(reason, maySee)) },
        problems: problemsIn(subject, controller, reconciles),
        waitingFor: {
          ...waitingFor,
          reads: shown<ExplainedRead>(waitingFor.reads, (object) => ({ object })),
        },
        reconciles,
      };
    }),
  };
}
