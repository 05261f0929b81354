import type { FieldOwner } from '../../object/field-owners';
import { childOf, childrenOf, type FieldSet, hasSteps, LEAF, unionOf } from '../../object/field-set';
import { type JsonRecord, jsonEqual, listAt, stringAt } from '../../object/json';
import { conditionStep, type Holders } from './merge';
import { conditionTypes } from '../../definition/status-update';

const MARK = ';conditions=';
const MAX_MANAGER_LENGTH = 128;

/** Whether a field manager is the controller, with or without the conditions that it names. */
export function isManagerOf(controller: string, manager: string): boolean {
  return manager === controller || manager.startsWith(controller + MARK);
}

/**
 * Which parts of one object's status a controller has written. The server records that in `managedFields`,
 * with two gaps. It records nothing on an object that has no entry at all, for which this remembers the fields.
 * And where `conditions` is not declared as a map, its last writer owns the whole list. So a write that carries
 * others' conditions along names its own in the field manager: `site;conditions=Ready`.
 */
export class StatusAuthorship {
  private fields: readonly string[] = [];
  private types: readonly string[] = [];

  constructor(private readonly controller: string) {}

  holdersOf(status: JsonRecord, owners: readonly FieldOwner[]): Pick<Holders, 'ours' | 'theirs'> {
    const setsOf = (isOurs: boolean): FieldSet[] =>
      childrenOf(
        owners.filter((owner) => this.isOurs(owner) === isOurs).map(({ fields }) => fields),
        'f:status',
      );
    const [recorded, theirs] = [setsOf(true), setsOf(false)];
    const remembered = owners.length === 0 ? this.fields.map((field) => ({ [`f:${field}`]: LEAF })) : [];
    const ours = unionOf([...recorded, ...remembered]);
    if (!isListAtomic(owners)) return { ours: hasSteps(ours) ? ours : undefined, theirs };

    const types = this.conditionsOf(status, owners);
    const conditions = Object.fromEntries(types.map((type) => [conditionStep({ type }), LEAF]));
    const hasList = types.length > 0 || childOf(ours, 'f:conditions') !== undefined;
    const all = hasList ? { ...ours, 'f:conditions': conditions } : ours;
    return { ours: hasSteps(all) ? all : undefined, theirs };
  }

  /** The controller has returned conditions of these types. */
  claim(types: readonly string[]): void {
    if (!types.every((type) => this.types.includes(type)))
      this.types = [...new Set([...this.types, ...types])];
  }

  /** Call it for each write. Returns the field manager to write as, and what to call once it has succeeded. */
  writing(
    { before, after }: { readonly before: JsonRecord; readonly after: JsonRecord },
    fields: readonly string[],
    owners: readonly FieldOwner[],
  ): { readonly fieldManager: string; readonly done: () => void } {
    const ofType = (status: JsonRecord, type: string): unknown[] =>
      listAt(status, 'conditions').filter((condition) => stringAt(condition, 'type') === type);
    const earlier = this.conditionsOf(before, owners);
    const present = [...new Set(conditionTypes(after.conditions))];
    const types = present.filter(
      (type) => earlier.includes(type) || !jsonEqual(ofType(before, type), ofType(after, type)),
    );
    const carriesOthers =
      fields.includes('conditions') && isListAtomic(owners) && types.length < present.length;
    return {
      fieldManager: carriesOthers ? this.marked(types) : this.controller,
      done: () => {
        this.fields = [...new Set([...this.fields, ...fields])];
        this.types = types;
      },
    };
  }

  private conditionsOf(status: JsonRecord, owners: readonly FieldOwner[]): readonly string[] {
    const last = owners.find((owner) => conditionsIn(owner) && this.isOurs(owner));
    if (!last) return this.types;
    if (last.manager === this.controller) return conditionTypes(status.conditions);
    return [...this.types, ...last.manager.slice(this.controller.length + MARK.length).split(',')];
  }

  /** A type that does not fit is left out, and so is kept after a restart. */
  private marked(types: readonly string[]): string {
    const name = `${this.controller}${MARK}${types.filter((type) => /^[\w./-]+$/.test(type)).join()}`;
    return name.length <= MAX_MANAGER_LENGTH ? name : this.marked(types.slice(0, -1));
  }

  private isOurs({ manager }: FieldOwner): boolean {
    return isManagerOf(this.controller, manager);
  }
}

function conditionsIn({ fields }: FieldOwner): FieldSet | undefined {
  return childOf(childOf(fields, 'f:status'), 'f:conditions');
}

function isListAtomic(owners: readonly FieldOwner[]): boolean {
  return !owners.some((owner) => hasSteps(conditionsIn(owner)));
}
