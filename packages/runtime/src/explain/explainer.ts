import type { Informer } from '../cache/informer';
import type { Obstacle } from '../controller/preconditions';
import type { Standing } from '../controller/reconcile-loop';
import type { ControllerRunner } from '../controller/runner';
import { Namespace } from '../kind/built-in';
import { type Kind, resourceName } from '../kind/kind';
import { keyOf, type KubeObject, nameFromKey, type ObjectName } from '../object/object';
import { SIGNS } from '../reconcile/loops/suspicion';
import { parseFieldSelector, satisfiesFields } from '../selector/fields';
import { parseLabelSelector, satisfiesLabels } from '../selector/labels';
import type { Clock } from '../time/clock';
import type {
  ControllerExplanation,
  ExplainedObject,
  ExplainedState,
  ExplainedText,
  Explanation,
  Overview,
} from './explanation';
import { accountsOf, type Entry, type History, recentRunsOf } from './history';
import { isSameObject, objectOf } from './names';
import { BUSY_RUNS, MAX_KEYS, overviewOf } from './overview';
import { problemsIn } from './problems';
import { absentFirst, cachedReads } from './reads';

const MAX_READS = 50;
export const UNWATCHED = 'its namespace is not watched';

interface Noteworthy {
  readonly uid: string;
  readonly kind: Kind;
  readonly name: ObjectName;
}

function reasonsOf(obstacles: readonly Obstacle[]): ExplainedText[] {
  const reasons = obstacles.map(({ message: text, about: namespace }): [string, ExplainedText] => [
    text,
    namespace ? { text, about: [objectOf(Namespace, { name: namespace })] } : { text },
  ]);
  return [...new Map(reasons).values()];
}

/** Why the cache lacks an object of a watched namespace. Without the object, it cannot tell one reason from another. */
function whyLeftOut({ view }: Informer, live: KubeObject | undefined): string {
  const { labelSelector, fieldSelector } = view.query;
  if (!view.isSelective) return live ? 'the cache has not seen it yet' : 'it does not exist';
  if (!live) return `it does not exist, or the view ${view.toString()} does not select it`;
  if (!satisfiesLabels(parseLabelSelector(labelSelector), live.metadata.labels))
    return `it does not match the label selector ${labelSelector}`;
  if (!satisfiesFields(parseFieldSelector(fieldSelector), live))
    return `it does not match the field selector ${fieldSelector}`;
  return view.mayLetGo ? "the view's `where` drops it" : 'the cache has not seen it yet';
}

/** Answers from one manager's history, queues and caches. It sends no request. */
export class Explainer {
  constructor(
    private readonly runners: readonly ControllerRunner[],
    private readonly history: History,
    private readonly clock: Clock,
  ) {}

  /** Those that it has controllers for, as the server serves them. */
  get kinds(): Kind[] {
    const kinds = this.runners.map(({ views }) => views.primary.kind);
    return [...new Map(kinds.map((kind) => [resourceName(kind), kind])).values()];
  }

  /** `live` is the object as the server has it, which shows the selector that leaves it out. */
  explain(kind: Pick<Kind, 'group' | 'kind'>, name: ObjectName, live?: KubeObject): Explanation {
    const runners = this.runners.filter(
      ({ views: { primary } }) => primary.kind.group === kind.group && primary.kind.kind === kind.kind,
    );
    const served = runners[0]?.views.primary.kind;
    if (!served) throw new TypeError(`No controller reconciles ${kind.kind}`);
    const object = objectOf(served, name);
    if (served.scope === 'Namespaced' && !object.namespace)
      throw new TypeError(`cannot explain ${kind.kind} ${name.name} without a namespace`);
    return { object, controllers: runners.map((runner) => this.accountOf(runner, object, live)) };
  }

  overview(): Overview {
    const explanations = this.noteworthy().map(({ kind, name }) => this.explain(kind, name));
    return overviewOf(this.notStarted(), explanations);
  }

  notStarted(): Overview['notStarted'] {
    return this.runners
      .filter(({ obstacles }) => obstacles.length > 0)
      .map((runner) => ({ controller: runner.controller.name, reasons: reasonsOf(runner.obstacles) }));
  }

  /** The objects that an overview may list, among those whose uid is accepted. */
  noteworthy(accepts: (uid: string) => boolean = () => true): Noteworthy[] {
    const now = this.clock.now();
    const ranked = this.history
      .entries()
      .filter((entry) => entry.trouble === 'failing' || recentRunsOf(entry, now) >= BUSY_RUNS)
      .sort((a, b) => recentRunsOf(b, now) - recentRunsOf(a, now));
    const counts = new Map<Entry['trouble'], number>();
    const found = new Map<string, Noteworthy>();
    for (const { controller, key, uid, trouble } of ranked) {
      const runner = this.runners.find((one) => one.controller.name === controller);
      const isCurrent = runner?.views.primary.store.get(key)?.metadata.uid === uid && runner.standingOf(key);
      const count = counts.get(trouble) ?? 0;
      if (!isCurrent || count === MAX_KEYS || !accepts(uid)) continue;
      counts.set(trouble, count + 1);
      found.set(uid, { uid, kind: runner.views.primary.kind, name: nameFromKey(key) });
    }
    return [...found.values()];
  }

  private accountOf(
    runner: ControllerRunner,
    object: ExplainedObject,
    live: KubeObject | undefined,
  ): ControllerExplanation {
    const { name: controller } = runner.controller;
    const key = keyOf({ name: object.name ?? '', namespace: object.namespace });
    const uid = (live ?? runner.views.primary.store.get(key))?.metadata.uid;
    const entry = uid === undefined ? undefined : this.history.get(controller, uid);
    const accounts = accountsOf(entry);
    const reconciles = accounts.map(({ liveReads, ...reconcile }) => reconcile);
    const standing = runner.standingOf(key);
    const cached = cachedReads(standing?.reads ?? []);
    const uncached = (standing?.reads ? (accounts[0]?.liveReads ?? []) : []).filter(
      (read) => !cached.some((other) => isSameObject(read.object, other.object)),
    );
    const reads = [...cached, ...uncached]
      .filter((read) => !isSameObject(read.object, object))
      .sort(absentFirst);
    const lease = runner.leaseOf(key);
    return {
      controller,
      at: new Date(this.clock.now()).toISOString(),
      now: { ...this.stateOf(runner, key, standing, live), ...(lease && { lease }) },
      problems: problemsIn(object, controller, reconciles),
      waitingFor: {
        reads: reads.slice(0, MAX_READS),
        ...(reads.length > MAX_READS && { omitted: reads.length - MAX_READS }),
        ...(standing?.place?.state === 'planned' && { timer: this.timeOf(standing.place.dueAt) }),
      },
      reconciles,
      recentRuns: recentRunsOf(entry, this.clock.now()),
    };
  }

  private stateOf(
    runner: ControllerRunner,
    key: string,
    standing: Standing | undefined,
    live: KubeObject | undefined,
  ): ExplainedState {
    const { primary } = runner.views;
    const { namespace } = nameFromKey(key);
    const outside = (text: string): ExplainedState => ({ state: 'outside the view', reasons: [{ text }] });
    const obstacles = runner.obstacles.filter((one) => [undefined, namespace].includes(one.namespace));
    if (primary.statuses().length > 0 && !primary.statusIn(namespace)) return outside(UNWATCHED);
    if (obstacles.length > 0) return { state: 'not started', reasons: reasonsOf(obstacles) };
    if (!standing) return { state: 'standing by' };

    const { place, failures, loop } = standing;
    if (place && place.state !== 'planned') return { state: place.state, since: this.timeOf(place.since) };
    if (!primary.store.get(key)) return outside(whyLeftOut(primary, live));
    const until = place && this.timeOf(place.dueAt);
    if (until && loop) return { state: 'slowed down', until, reasons: [{ text: SIGNS[loop.sign].meaning }] };
    return until && failures > 0 ? { state: 'backing off', until, failures } : { state: 'idle' };
  }

  /** Undefined for a time that no date can hold, such as a `requeueAfter` of `Infinity`. */
  private timeOf(monotonic: number): string | undefined {
    const date = new Date(this.clock.now() + monotonic - this.clock.monotonic());
    return Number.isNaN(date.getTime()) ? undefined : date.toISOString();
  }
}
