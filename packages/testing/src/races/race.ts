import type { AsyncLocalStorage } from 'node:async_hooks';
import { Event, keyOf } from '@evenkeel/runtime';
import { type ReconcileHook, resourceName } from '@evenkeel/runtime/internal';
import { never } from '../checks/scenario';
import type { Driver } from '../driver/driver';
import type { Incarnation } from '../driver/incarnation';
import type { Interference, Round, Work } from '../driver/interference';
import { describeRequest, type RequestSummary } from '../history/request-pattern';
import type { Pacer, Watch } from '../server/watch';
import type { Change } from '../storage/store';
import type { Choices, Relation } from './choices';
import { Delays } from './delays';
import { type Author, describeWork, Journal, type Reconcile } from './journal';
import { Lags } from './lags';
import { idOf, Recovery } from './recovery';
import { type Pause, Script } from './script';

/** On whose behalf the code is running. */
export interface Origin {
  readonly life: Incarnation | undefined;
  readonly reconcile?: Reconcile;
  /** Set while the server carries out a write of the manager. */
  readonly write?: { readonly request: RequestSummary; readonly isAnswered: boolean };
}

/** A key may spin until a delay ends, as when it makes a child of an owner that is gone. */
const MAX_RECONCILES_IN_DELAY = 12;

/** One run of a scenario: the points at which a real cluster could do otherwise, and what follows if it does. */
export class Race implements Interference, Pacer {
  readonly journal = new Journal();
  readonly script: Script;
  keepsManagerDown = false;
  /** Whether the manager was ever left to start a reconcile. */
  hasReconciled = false;
  /** Set when the run has left work to a timer that the test will not wait for. */
  private isUnfinished = false;
  private readonly delays: Delays;
  private readonly lags: Lags;
  private readonly recovery: Recovery;
  private readonly deferred = new Set<string>();
  private readonly hasWaited = new Set<string>();
  private held: (Work | undefined)[] = [];
  private readonly reconcilesInDelay = new Map<string, number>();
  private readonly listed = new Set<string>();
  /** Whether the garbage collector has acted in this round, which may yet wake a key. */
  private hasCollected = false;
  private firstRevision: number | undefined;

  constructor(
    private readonly driver: Driver,
    private readonly choices: Choices,
    usual: readonly Pause[],
    private readonly origins: AsyncLocalStorage<Origin>,
  ) {
    this.script = new Script(driver, usual, () => {
      if (driver.life?.isAlive && this.deviates('a restart')) this.crash('The manager died while idle');
    });
    this.delays = new Delays(choices, this.journal);
    this.lags = new Lags(driver, this.delays, this.journal);
    this.recovery = new Recovery(driver, this.script);
    this.firstRevision = driver.server.store.revision;
    driver.interference = this;
    driver.server.watches.pacer = this;
    driver.server.store.subscribe((change) => this.record(change));
  }

  /** Whether the run's end says nothing about the controllers. */
  get isVoid(): boolean {
    const { isMisled, isUnsettled } = this.script;
    return isMisled || isUnsettled || this.keepsManagerDown || this.isUnfinished;
  }

  get forgivesErrors(): boolean {
    return this.recovery.isUnderWay;
  }

  /** A task that has failed starts again only as time passes. */
  forgivesTask(): boolean {
    this.isUnfinished ||= this.forgivesErrors;
    return this.forgivesErrors;
  }

  beginRound(round: Round): void {
    this.script.beginRound(round);
    this.delays.beginRound();
    this.reconcilesInDelay.clear();
    this.hasCollected = false;
    if (round === 'step') this.delays.endAll();
  }

  resume(): boolean {
    const { delays, script } = this;
    this.firstRevision = undefined;
    if (delays.decideNext(script.mayOutliveRound)) return true;
    return !delays.isAnyOpen && script.isFree && this.recovery.resume();
  }

  endRound(): void {
    const { script, delays, driver } = this;
    const asleep = driver.life?.isAlive ? driver.life.running.size : 0;
    script.isUnsettled = delays.outlivesRound;
    this.isUnfinished ||= !delays.isAnyOpen && asleep > (script.usualEnd?.asleep ?? Infinity);
    script.beginPause(asleep, new Set(this.recovery.failing));
  }

  /** The first manager may as well have been running while the test made its objects. Later lists are fresh. */
  earliestStart({ id }: Watch): number | undefined {
    const isFirst = !this.listed.has(id);
    this.listed.add(id);
    return isFirst ? this.firstRevision : undefined;
  }

  lagsFrom(change: Change, watch: Watch): boolean {
    const { write } = this.origins.getStore() ?? {};
    const object = change.after ?? change.before;
    // The cache shows a write as soon as its answer arrives.
    if (!object || (write?.isAnswered && isEchoOf(write.request, change))) return false;
    const isLost = write?.isAnswered === false;
    if (!this.deviates(`a lag of ${watch.id} at ${keyOf(object)}`, isLost ? 'sequel' : undefined))
      return false;
    this.lags.begin(watch, change, isLost ? 0 : Infinity);
    return true;
  }

  defers(work: Work): boolean {
    const id = idOf(work);
    if (this.deferred.has(id)) return true;
    if (this.hasWaited.delete(id) || !this.canBeOvertaken || !this.deviates(`a late start of ${id}`))
      return false;
    this.deferred.add(id);
    this.journal.note(`${describeWork(work)} was due, but had to wait in the queue`);
    const end = (): void => {
      this.deferred.delete(id);
      this.hasWaited.add(id);
      this.journal.note(`${describeWork(work)} got its turn`);
      this.driver.life?.queues.get(work.controller)?.enqueue(work.key, 'its turn');
    };
    this.delays.add({ name: `the wait of ${id}`, reach: 1, end });
    return true;
  }

  readonly aroundReconcile: ReconcileHook = async (call, next) => {
    const { controller, key, object, failures } = call;
    const { life } = this.driver;
    const reconcile: Reconcile = {
      controller,
      key,
      primary: object.kind,
      undelivered: this.lags.undelivered,
    };
    this.hasReconciled ||= this.script.isFree;
    this.delays.overtake();
    const report = await this.origins.run({ life, reconcile }, next, call);
    if (reconcile.undelivered.length > 0) reconcile.reads = [...report.reads];
    if (!life?.isAlive) return report;
    Object.assign(reconcile, { hasEnded: true, error: report.error });
    if (this.recovery.isUnderWay) this.journal.steps.push({ type: 'end', reconcile });
    this.recovery.noteEnd(reconcile, report, failures);
    if (this.delays.isAnyOpen) this.endSpinning(idOf(reconcile));
    return report;
  };

  holds(work?: Work): boolean {
    return this.held.some((other) => !work || (other && idOf(other) === idOf(work)));
  }

  async carry(request: RequestSummary, isWrite: boolean, serve: () => Promise<object>): Promise<object> {
    const { life } = this.driver;
    const reconcile = this.currentReconcile();
    // The caches' own requests are left to the lags.
    if (request.verb === 'watch' || (!reconcile && !isWrite)) return serve();
    const name = `\`${describeRequest(request)}\``;
    const delay = this.beforeCall(name);
    if (delay) await delay;
    if (!isWrite) return serve();

    const loses = reconcile !== undefined && this.deviates(`a lost answer to ${idOf(reconcile)} ${name}`);
    if (loses) this.noteOfCaller((who) => `${who} sent ${name}, and never got the answer`);
    const answer = await this.origins.run({ life, reconcile, write: { request, isAnswered: !loses } }, serve);
    if (loses) throw Object.assign(new Error('connection reset'), { code: 'ECONNRESET' });
    if (life?.isAlive) this.afterCall(name);
    return answer;
  }

  /** A request, or a call to an outside service, may be slow to arrive. */
  beforeCall(name: string): Promise<void> | undefined {
    const { life = this.driver.life } = this.origins.getStore() ?? {};
    const work = this.currentReconcile();
    if (work && !life?.isAlive) return never();
    const point = `${work ? idOf(work) : 'a task'} ${name}`;
    if (!this.canBeOvertaken || !this.deviates(`a slow ${point}`)) {
      this.delays.overtake();
      return undefined;
    }
    this.held.push(work);
    this.noteOfCaller((who) => `${who} sent ${name}, which was slow to arrive`);
    return new Promise((resolve) => {
      const end = (): void => {
        this.held.splice(this.held.indexOf(work), 1);
        this.journal.note(`That ${name} arrived`);
        this.delays.overtake();
        if (life?.isAlive) resolve();
      };
      this.delays.add({ name: point, reach: 1, end });
    });
  }

  afterCall(name: string): void {
    const work = this.currentReconcile();
    if (this.driver.isRunning && this.deviates(`a crash after ${work ? idOf(work) : 'a task'} ${name}`))
      this.crash(`The manager died just after ${name} of ${work ? describeWork(work) : 'a task'}`);
  }

  /** Where nothing else could happen meanwhile, a delay would only repeat the usual order. */
  private get canBeOvertaken(): boolean {
    const { driver, delays, script } = this;
    if (!driver.isRunning) return false;
    const hasTasks = driver.controllers.some(({ definition }) => definition.tasks?.length);
    return (
      hasTasks ||
      this.hasCollected ||
      delays.isAnyOpen ||
      driver.life?.isBusyWithSeveral === true ||
      script.mayOutliveRound
    );
  }

  private deviates(point: string, relation?: Relation): boolean {
    const { script, recovery } = this;
    if (!script.isFree) return false;
    const name = `${script.position}: ${point}`;
    const deviates = this.choices.choose(
      name,
      [false, true],
      relation ?? (recovery.isUnderWay ? 'overlap' : 'apart'),
    );
    if (deviates) recovery.begin();
    return deviates;
  }

  private crash(text: string): void {
    this.journal.note(text);
    this.driver.kill();
    this.delays.dropAll();
    this.deferred.clear();
    this.held = [];
    this.firstRevision = undefined;
    this.keepsManagerDown = true;
    const end = (): void => {
      this.journal.note('A new manager started');
      this.keepsManagerDown = false;
    };
    this.delays.add({ name: 'the outage', reach: 1, mattersAlone: true, end });
  }

  private endSpinning(id: string): void {
    const count = (this.reconcilesInDelay.get(id) ?? 0) + 1;
    this.reconcilesInDelay.set(id, count);
    if (count >= MAX_RECONCILES_IN_DELAY) this.delays.endAll();
  }

  /** What a reconcile has set going, such as a task's subscriber, may outlast it. */
  private currentReconcile(): Reconcile | undefined {
    const reconcile = this.origins.getStore()?.reconcile;
    return reconcile?.hasEnded ? undefined : reconcile;
  }

  private noteOfCaller(text: (who: string) => string): void {
    const reconcile = this.currentReconcile();
    if (reconcile) reconcile.isDeviant = true;
    this.journal.note(text(reconcile ? describeWork(reconcile) : 'A task'));
  }

  private record(change: Change): void {
    if (resourceName(change.kind) === resourceName(Event)) return;
    const { write, reconcile } = this.origins.getStore() ?? {};
    const outsider = this.driver.isRunning ? 'The garbage collector' : 'The test';
    const author: Author = write ? (reconcile ?? 'A task') : outsider;
    this.hasCollected ||= !write;
    this.recovery.noteProgress();
    this.journal.steps.push({ type: 'change', change, author, isDisturbed: this.recovery.isUnderWay });
  }
}

/** A write to another subresource is answered with something other than the object. */
function isEchoOf({ kind, subresource = 'status' }: RequestSummary, change: Change): boolean {
  return subresource === 'status' && resourceName(kind) === resourceName(change.kind);
}
