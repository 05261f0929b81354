import { isManifest, jsonHash, type KubeObject, stringAt } from '@evenkeel/runtime';
import { withoutHistory } from '../checks/without-history';
import type { Driver } from '../driver/driver';
import type { Round } from '../driver/interference';

interface TestWrite {
  readonly method: string;
  readonly args: readonly unknown[];
  /** The state of its object, as far as the test counts on it. */
  readonly found: string;
}

/** The time between two rounds, in which the test acts. */
export interface Pause {
  /** How many reconciles the round before it left asleep. */
  readonly asleep: number;
  /** The keys that it left failing. */
  readonly failing: ReadonlySet<string>;
  isRead: boolean;
  readonly writes: TestWrite[];
  next?: Round;
}

const MARKS = ['markReady', 'markFailed'];
const WRITES = [
  ...['create', 'apply', 'update', 'updateStatus', 'patch', 'modify', 'delete', 'scale'],
  ...['seed', 'setStatus', ...MARKS],
];
/** Whatever is neither here nor a write counts as a read. */
const NEUTRAL = ['settle', 'advance', 'clock'];

/**
 * Follows what the test itself does, to tell when it may be left with a world that has not settled: only where
 * it does not look, and its writes find what they usually find.
 */
export class Script {
  readonly pauses: Pause[] = [];
  /** Set while the test goes on, though the last round has left something undone. */
  isUnsettled = false;
  /** Set once the test has relied on something that was left undone. */
  isMisled = false;
  private pause: Pause;
  private readonly madeByControllers = new Set<string>();

  constructor(
    private readonly driver: Driver,
    /** The pauses of an undisturbed run. */
    private readonly usual: readonly Pause[],
    private readonly beforeFirstWrite: () => void,
  ) {
    this.pause = this.beginPause(0, new Set());
    driver.server.store.subscribe(({ before, after }) => {
      if (after && !before && driver.isRunning) this.madeByControllers.add(after.metadata.uid);
    });
  }

  /** Counts the rounds that have ended. */
  get position(): number {
    return this.pauses.length - 1;
  }

  /** How the current round, or else the coming one, usually ends. */
  get usualEnd(): Pause | undefined {
    return this.usual[this.position + 1];
  }

  /** Whether the current round, or else the coming one, leaves the order of reconciles to the manager. */
  get isFree(): boolean {
    return letsQueuesRun(this.pause.next ?? this.usual[this.position]?.next);
  }

  get mayOutliveRound(): boolean {
    const { isRead = true, next, writes: [write] = [] } = this.usualEnd ?? {};
    if (this.pause.next !== 'settle' || isRead || !letsQueuesRun(next)) return false;
    return !write || write.found === this.findFor(write.method, write.args);
  }

  beginRound(round: Round): void {
    this.pause.next = round;
    this.isMisled ||= this.isUnsettled && round === 'step';
    this.isUnsettled = false;
  }

  beginPause(asleep: number, failing: ReadonlySet<string>): Pause {
    this.pause = { asleep, failing, isRead: false, writes: [] };
    this.pauses.push(this.pause);
    return this.pause;
  }

  /** The same cluster, or one of its clients, with every use of it noted. */
  follow<T extends object>(subject: T): T {
    return new Proxy(subject, {
      get: (target, key): unknown => {
        const member: unknown = Reflect.get(target, key);
        if (typeof key !== 'string' || !(key in target) || key === 'constructor') return member;
        if (typeof member !== 'function') return this.use(key, [], () => member);
        return (...args: unknown[]) => this.use(key, args, () => Reflect.apply(member, target, args));
      },
    });
  }

  private use(name: string, args: readonly unknown[], act: () => unknown): unknown {
    if (name === 'client' || name === 'as') {
      const client = act();
      return typeof client === 'object' && client ? this.follow(client) : client;
    }
    if (!this.driver.isRunning && !NEUTRAL.includes(name)) {
      if (WRITES.includes(name)) this.write(name, args);
      else this.read();
    }
    return act();
  }

  private read(): void {
    this.pause.isRead = true;
    this.isMisled ||= this.isUnsettled;
  }

  private write(method: string, args: readonly unknown[]): void {
    const { writes } = this.pause;
    if (writes.length === 0) this.beforeFirstWrite();
    const found = this.findFor(method, args);
    this.isMisled ||= this.isUnsettled && found !== this.usual[this.position]?.writes[writes.length]?.found;
    writes.push({ method, args, found });
  }

  /** To edit what a controller made is to answer that controller. Of its own objects, a test counts on less. */
  private findFor(method: string, args: readonly unknown[]): string {
    const target = this.targetOf(args);
    if (!target) return 'absent';
    if (MARKS.includes(method) || this.madeByControllers.has(target.metadata.uid))
      return jsonHash(withoutHistory(target));
    return target.metadata.deletionTimestamp ? 'terminating' : 'present';
  }

  /** Each write takes a manifest, or a kind and a reference. */
  private targetOf([first, second]: readonly unknown[]): KubeObject | undefined {
    const { catalog, store } = this.driver.server;
    const ref = isManifest(first) ? first : second;
    const field = (name: string): string | undefined =>
      stringAt(ref, 'metadata', name) ?? stringAt(ref, name);
    const type = { apiVersion: stringAt(first, 'apiVersion') ?? '', kind: stringAt(first, 'kind') ?? '' };
    const kind = catalog.byType(type)?.kind;
    return kind && store.get(kind, { name: field('name') ?? '', namespace: field('namespace') ?? 'default' });
  }
}

function letsQueuesRun(round: Round | undefined): boolean {
  return round === 'settle' || round === 'advance';
}
