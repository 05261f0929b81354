import type { Kind } from '../../kind/kind';
import type { FieldOwner } from '../../object/field-owners';
import { stepsOf } from '../../object/field-set';
import { type JsonRecord, jsonEqual, ownValue, valueAt } from '../../object/json';
import { StatusAuthorship } from './authorship';
import { isStoredAs, statusSchemaOf } from './defaults';
import { mergeStatus } from './merge';

/** A status with the server's record of who wrote it. */
export interface StatusState {
  readonly status: JsonRecord;
  readonly owners: readonly FieldOwner[];
}

export interface StatusRequest {
  readonly update: JsonRecord;
  /** What keeps an own field that the update omits. Undefined keeps them all. */
  readonly saved: readonly JsonRecord[] | undefined;
}

export interface StatusPlan {
  readonly before: JsonRecord;
  readonly after: JsonRecord;
  /** The top-level fields that a write would change. */
  readonly fields: readonly string[];
}

/** Works out one controller's writes to one object's status. It lives as long as the object is in the view. */
export class StatusPlanner {
  readonly authorship: StatusAuthorship;
  /** By field, what the server made of a value where that was something else. Sending it again would be idle. */
  private altered: Map<string, { readonly sent: unknown; readonly stored: unknown }> | undefined;

  constructor(
    controller: string,
    private readonly kind: Kind,
  ) {
    this.authorship = new StatusAuthorship(controller);
  }

  /** True until the first answer, for a kind whose defaults only the server knows. */
  get mayHaveUnknownDefaults(): boolean {
    return !this.altered && !this.kind.builtIn && statusSchemaOf(this.kind) === undefined;
  }

  plan({ status, owners }: StatusState, { update, saved }: StatusRequest): StatusPlan {
    const { ours, theirs } = this.authorship.holdersOf(status, owners);
    const after = mergeStatus(status, update, { ours, theirs, saved: saved ?? [status] });
    const properties = valueAt(statusSchemaOf(this.kind), 'properties');
    const changes = (field: string): boolean => {
      const [old, next] = [ownValue(status, field), ownValue(after, field)];
      if (jsonEqual(old, next) || isStoredAs(old, next, valueAt(properties, field))) return false;
      const known = this.altered?.get(field);
      return !known || !jsonEqual(known.sent, next) || !jsonEqual(known.stored, old);
    };
    return { before: status, after, fields: Object.keys({ ...status, ...after }).filter(changes) };
  }

  /** Whether a field that the controller wrote is neither in this projection of the status nor in the update. */
  hidesOmittedField({ status, owners }: StatusState, { update, saved }: StatusRequest): boolean {
    const isShown = (step: string): boolean =>
      [status, update, ...(saved ?? [])].some((fields) => ownValue(fields, step.slice(2)) !== undefined);
    return saved !== undefined && !stepsOf(this.authorship.holdersOf(status, owners).ours).every(isShown);
  }

  /** Takes in the status that the server answered a plan with. */
  learn({ before, after }: StatusPlan, fields: readonly string[], status: JsonRecord): void {
    this.altered ??= new Map();
    const defaulted = Object.keys(status).filter((field) => ownValue(before, field) === undefined);
    for (const field of new Set([...fields, ...defaulted])) {
      const [sent, stored] = [ownValue(after, field), ownValue(status, field)];
      if (jsonEqual(sent, stored)) this.altered.delete(field);
      else this.altered.set(field, { sent, stored });
    }
  }
}
