import { changedPaths, valueAtPath } from '../object/changed-paths';
import {
  isRecord,
  type JsonRecord,
  jsonEqual,
  listAt,
  ownValue,
  tryParseJson,
  valueAt,
} from '../object/json';
import { mergePatchBetween } from '../object/merge-patch';
import type { KubeObject } from '../object/object';
import type { StatusPlan, StatusPlanner, StatusRequest, StatusState } from './status/planner';
import { conditionTypes } from '../definition/status-update';
import type { PrimaryPatch, PrimaryWriter } from './primary-writer';

function statusOf(object: KubeObject | undefined): JsonRecord {
  const status = valueAt(object, 'status');
  return isRecord(status) ? status : {};
}

function pick(status: JsonRecord, fields: readonly string[]): JsonRecord {
  return Object.fromEntries(fields.map((field) => [field, ownValue(status, field)]));
}

function onlyRemoves({ before, after, fields }: StatusPlan): boolean {
  return [...changedPaths(pick(before, fields), pick(after, fields))].every(
    (path) => valueAtPath(after, path) === undefined,
  );
}

/** Writes the status of the object being reconciled. Others may write its spec, or other fields, meanwhile. */
export class StatusWriter {
  /** What the reconciler has seen or saved. Anything newer is someone else's. */
  private lastSeen: StatusState | undefined;
  private readonly saved: JsonRecord[] = [];
  private readonly first: KubeObject;

  constructor(
    private readonly primary: PrimaryWriter,
    private readonly planner: () => StatusPlanner,
    private readonly onSkippedWrite: () => void,
  ) {
    this.first = primary.object;
  }

  private get seen(): StatusState {
    return (this.lastSeen ??= {
      status: statusOf(this.first),
      owners: this.primary.ownersOf(this.first) ?? [],
    });
  }

  /** Removes nothing but nulls, so that a crash after it loses nothing. */
  async save(given: unknown): Promise<void> {
    if (!isRecord(given)) return;
    const update = this.accept(given);
    if (!(await this.write({ update, saved: undefined }))) this.onSkippedWrite();
    this.saved.push(update);
  }

  /** Also removes what the controller wrote earlier, unless it is in the update or this reconcile has saved it. */
  async finish(given: unknown): Promise<void> {
    if (isRecord(given) && !(await this.write({ update: this.accept(given), saved: this.saved })))
      this.onSkippedWrite();
  }

  /** The update as JSON, in which a Date is text. */
  private accept(given: JsonRecord): JsonRecord {
    // A condition that was not merely handed back is the controller's, even if it needs no write.
    const stored = [this.first, this.primary.object].flatMap((object) =>
      listAt(object, 'status', 'conditions'),
    );
    const made = listAt(given, 'conditions').filter((condition) => !stored.includes(condition));
    this.planner().authorship.claim(conditionTypes(made));
    const update = tryParseJson(JSON.stringify(given));
    return isRecord(update) ? update : {};
  }

  /** False when the status already agrees. */
  private async write(request: StatusRequest): Promise<boolean> {
    // Not by `seen`, which reads the record of owners.
    const status = this.lastSeen?.status ?? statusOf(this.first);
    if (this.primary.view.isWhole && jsonEqual(request.update, status)) return false;
    const planner = this.planner();
    const intended = planner.plan(this.seen, request);
    if (
      intended.fields.length === 0 &&
      (this.primary.view.isWhole || !planner.hidesOmittedField(this.seen, request))
    )
      return false;
    // What would be removed may be the schema's defaults, which a dry run shows.
    if (!planner.mayHaveUnknownDefaults || !onlyRemoves(intended)) return this.send(request, intended, false);
    await this.send(request, intended, true);
    return this.send(request, planner.plan(this.seen, request), false);
  }

  private send(request: StatusRequest, intended: StatusPlan, dryRun: boolean): Promise<boolean> {
    const planner = this.planner();
    const build = (latest: KubeObject): PrimaryPatch | undefined => {
      const owners = this.primary.ownersOf(latest) ?? [];
      const state = { status: statusOf(latest), owners };
      const plan = jsonEqual(state, this.seen) ? intended : planner.plan(state, request);
      const fields = plan.fields.filter((field) => this.isAsSeen(latest, field, intended));
      const patch = mergePatchBetween(pick(plan.before, fields), pick(plan.after, fields));
      if (!patch) return undefined;
      const { fieldManager, done } = planner.authorship.writing(plan, fields, owners);
      const onStored = (stored: KubeObject): void => {
        planner.learn(plan, fields, statusOf(stored));
        if (dryRun) return;
        done();
        this.see(stored, fields);
      };
      return { body: { status: patch }, options: { fieldManager, dryRun }, onStored };
    };
    return this.primary.patchStatus(build);
  }

  /** Someone else's change stays. If the reconciler meant to change that field too, it must look again. */
  private isAsSeen(latest: KubeObject, field: string, intended: StatusPlan): boolean {
    const now = ownValue(statusOf(this.primary.view.shape(latest) ?? latest), field);
    if (jsonEqual(now, ownValue(this.seen.status, field))) return true;
    if (intended.fields.includes(field))
      throw this.primary.conflict(`someone else has changed status.${field}`);
    return false;
  }

  private see(stored: KubeObject, fields: readonly string[]): void {
    const written = pick(statusOf(this.primary.view.shape(stored) ?? stored), fields);
    this.lastSeen = {
      status: { ...this.seen.status, ...written },
      owners: this.primary.ownersOf(stored) ?? [],
    };
  }
}
