// What `explain` answers. It is plain JSON, and holds names and paths but no value of any object.

/** An object, or with no name several of one kind. */
export interface ExplainedObject {
  readonly kind: string;
  /** As RBAC names it, such as `deployments.apps`. */
  readonly resource: string;
  readonly namespace?: string;
  readonly name?: string;
  /** It lies outside the explained object's namespace and the caller may not see it, so nothing but its kind is told. */
  readonly hidden?: true;
}

/** What woke a key. */
export interface ExplainedCause {
  /** `added`, `changed` or `deleted` for an object. Otherwise words such as `initial list`, `timer` or `retry`. */
  readonly event: string;
  readonly object?: ExplainedObject;
  readonly paths?: readonly string[];
  /** The field managers that own those paths, where the cache knows them. */
  readonly managers?: readonly string[];
}

/** A write that a reconcile sent. */
export interface ExplainedWrite {
  readonly object: ExplainedObject;
  readonly subresource?: string;
  readonly effect: 'created' | 'changed' | 'deleted' | 'unchanged' | 'failed';
  readonly paths?: readonly string[];
  /** Those of the paths that it set to the current time. */
  readonly timePaths?: readonly string[];
  /** It put back what one of the reconcile's causes had changed. */
  readonly undoes?: true;
  /** Why it failed. */
  readonly error?: string;
}

/** An answer that a reconcile got. */
export interface ExplainedRead {
  readonly object: ExplainedObject;
  readonly absent?: true;
  /** The cluster lacks its kind, which the controller can do without. */
  readonly unserved?: true;
  /** The view, if it selects. What is absent from it may yet exist. */
  readonly view?: string;
  /** It came from the server, so a change to it wakes nobody. */
  readonly live?: true;
}

/** Text that may name other objects. */
export interface ExplainedText {
  readonly text: string;
  /** Those that it names. */
  readonly about?: readonly ExplainedObject[];
  /** One of those is hidden, and so the text is too. */
  readonly hidden?: true;
}

/** One reconcile, or several in a row that went alike. Its time and duration are those of the last. */
export interface ExplainedReconcile {
  readonly endedAt: string;
  readonly durationMs: number;
  readonly times: number;
  readonly causes: readonly ExplainedCause[];
  /** What it looked for in the cache and did not find, if it wrote anything. */
  readonly lacked?: readonly ExplainedRead[];
  readonly writes: readonly ExplainedWrite[];
  /** Writes that would have changed nothing. */
  readonly skipped: readonly Pick<ExplainedWrite, 'object' | 'subresource'>[];
  /** How many causes, writes and skipped writes were too many to keep. */
  readonly omitted?: number;
  /** `requeue` is a conflict or an interruption: it is retried, but is no error. */
  readonly outcome: 'success' | 'requeue_after' | 'requeue' | 'error';
  readonly error?: ExplainedText;
  /** It is not retried. */
  readonly terminal?: true;
}

/** What a controller is doing about an object. */
export interface ExplainedState {
  readonly state:
    | 'running'
    | 'queued'
    | 'backing off'
    | 'slowed down'
    | 'idle'
    | 'not started'
    | 'outside the view'
    | 'standing by';
  readonly since?: string;
  readonly until?: string;
  /** In a row. */
  readonly failures?: number;
  /** What it waits for to start, which selector leaves the object out, or which loop slows it down. */
  readonly reasons?: readonly ExplainedText[];
  /** The Lease for this object, if this replica does not hold it. */
  readonly lease?: { readonly name: string; readonly holder?: string };
}

/** What the last reconciles show to be wrong. */
export interface ExplainedProblem {
  readonly type: 'failing' | 'fight' | 'current time';
  readonly text: string;
}

/** One controller's account of one object. */
export interface ControllerExplanation {
  readonly controller: string;
  /** The pod that answered the command. */
  readonly replica?: string;
  /** When it answered, by its own clock. */
  readonly at: string;
  readonly now: ExplainedState;
  readonly problems: readonly ExplainedProblem[];
  readonly waitingFor: {
    /** Those of the last reconcile, absent objects first. */
    readonly reads: readonly ExplainedRead[];
    readonly omitted?: number;
    /** When it runs again if nothing changes. */
    readonly timer?: string;
  };
  /** Newest first. */
  readonly reconciles: readonly ExplainedReconcile[];
  /** In the last five to ten minutes. */
  readonly recentRuns: number;
}

/** Why an object is stuck, and why it was reconciled. */
export interface Explanation {
  readonly object: ExplainedObject;
  readonly controllers: readonly ControllerExplanation[];
}

/** A key that fails, fights or runs often. */
export interface OverviewEntry {
  readonly controller: string;
  readonly object: ExplainedObject;
  readonly trouble: 'failing' | 'fighting' | 'busy';
  /** In the last five to ten minutes. */
  readonly recentRuns: number;
  readonly commonestCause: ExplainedCause;
  readonly problems: readonly ExplainedProblem[];
}

/** Where to look first. */
export interface Overview {
  readonly notStarted: readonly { readonly controller: string; readonly reasons: readonly ExplainedText[] }[];
  /** Up to 20 for each trouble, the most frequent first. */
  readonly keys: readonly OverviewEntry[];
}
