import { isRecord, type JsonRecord, listAt, stringAt, valueAt } from '@evenkeel/runtime';
import { docComment, literal, propertyName, typeName } from './source-text';

/** Well below where the compiler gives up comparing types. */
const MAX_DEPTH = 64;
const MAX_NODES = 200_000;

const OPEN = 'x-kubernetes-preserve-unknown-fields';
const SCALARS = new Map([
  ['string', 'string'],
  ['integer', 'number'],
  ['number', 'number'],
  ['boolean', 'boolean'],
]);

/** A type, as an object has it once the server has added the defaults, and as a user may write it. */
export interface TypeText {
  readonly stored: string;
  readonly written: string;
}

interface Place {
  /** For an object's type, if there is one here. */
  readonly name: string;
  readonly path: readonly string[];
  /** Within a status, whose type is also what a reconcile has to return, defaults change nothing. */
  readonly inStatus?: boolean;
}

interface Field extends TypeText {
  readonly name: string;
  readonly description?: unknown;
  readonly presence: 'required' | 'optional' | 'defaulted';
}

const same = (text: string): TypeText => ({ stored: text, written: text });
const wrap = ({ stored, written }: TypeText, around: (text: string) => string): TypeText => ({
  stored: around(stored),
  written: around(written),
});
const union = (members: readonly string[]): string => [...new Set(members)].join(' | ');
const fieldsOf = ({ properties }: JsonRecord): JsonRecord => (isRecord(properties) ? properties : {});

/** Undefined if the schema is that of a list, an object or any value. */
function scalarsOf(schema: JsonRecord): string[] | undefined {
  if (schema['x-kubernetes-int-or-string'] === true) return ['number', 'string'];
  // Beside a type, the branches only constrain it.
  const branches = schema.type ? [schema] : [...listAt(schema, 'anyOf'), ...listAt(schema, 'oneOf')];
  const types = branches.flatMap((branch) => SCALARS.get(stringAt(branch, 'type') ?? '') ?? []);
  return types.length > 0 && types.length === branches.length ? types : undefined;
}

function bodyOf(fields: readonly Field[], side: keyof TypeText, isOpen: boolean): string {
  const lines = fields.map(({ name, description, presence, [side]: type }) => {
    const isOptional = presence === 'optional' || (presence === 'defaulted' && side === 'written');
    // To the compiler, an object that omits `constructor` has the one that it inherits.
    const inherited =
      isOptional && side === 'written' && name in {} && name !== '__proto__' ? ' | object' : '';
    return `${docComment(description, '  ')}  readonly ${propertyName(name)}${isOptional ? '?' : ''}: ${type}${inherited};\n`;
  });
  return `{\n${lines.join('')}${isOpen ? '  readonly [key: string]: unknown;\n' : ''}}`;
}

/** Turns schemas into types. Each object gets a declaration of its own, named after its path. */
export class SchemaPrinter {
  readonly declarations: string[] = [];
  usesManifestMeta = false;
  /** How often each name was asked for. */
  private readonly names = new Map<string, number>();
  private nodes = 0;

  /** The name, or if it is taken, the name with a number. No wanted name has an underscore. */
  claim(wanted: string): string {
    const count = (this.names.get(wanted) ?? 0) + 1;
    this.names.set(wanted, count);
    return count === 1 ? wanted : `${wanted}_${count}`;
  }

  /** The fields of a kind, but for those that every object has. */
  root(schema: JsonRecord, place: Place): TypeText {
    // An index signature here would swallow the known fields wherever a type omits `metadata`.
    const open = schema[OPEN] === true && { spec: {}, status: {} };
    const all: JsonRecord = { ...open, ...fieldsOf(schema) };
    const { apiVersion, kind, metadata, ...properties } = all;
    const required = new Set(listAt(schema, 'required'));
    const fields = Object.entries(properties).map(([name, child]): Field =>
      name === 'status'
        ? { ...this.field(required, name, child, { ...place, inStatus: true }), presence: 'optional' }
        : this.field(required, name, child, place),
    );
    return this.declare(`${place.name}Fields`, fields, false);
  }

  private type(schema: unknown, place: Place): TypeText {
    const fail = (cause: string): Error => new TypeError(`${place.path.join('.')}: ${cause}`);
    if (!isRecord(schema)) throw fail('its schema is not an object');
    if (place.path.length > MAX_DEPTH + 1) throw fail(`it is nested more than ${MAX_DEPTH} levels deep`);
    if ((this.nodes += 1 + listAt(schema, 'enum').length) > MAX_NODES)
      throw fail(`the CRDs have more than ${MAX_NODES} fields and enum values`);
    if ('$ref' in schema) throw fail('a CRD cannot use $ref');
    const { type = '' } = schema;
    if (typeof type !== 'string' || !(SCALARS.has(type) || ['', 'array', 'object'].includes(type)))
      throw fail(`a CRD has no type ${JSON.stringify(type)}`);
    const text = this.present(schema, place);
    return schema.nullable === true && text.stored !== 'unknown' ? wrap(text, (it) => `${it} | null`) : text;
  }

  /** The type of the values other than null. */
  private present(schema: JsonRecord, place: Place): TypeText {
    const inner = (child: unknown): TypeText => this.type(child, { ...place, path: [...place.path, '*'] });
    const scalars = scalarsOf(schema);
    if (scalars) {
      const listed = [schema, ...listAt(schema, 'allOf')].map((part) => listAt(part, 'enum'));
      const values = listed.find((list) => list.length > 0)?.filter((value) => value !== null) ?? [];
      const fits = (value: unknown): value is string | number | boolean =>
        scalars.includes(typeof value) && (typeof value !== 'number' || Number.isFinite(value));
      return same(union(values.length > 0 && values.every(fits) ? values.map(literal) : scalars));
    }
    if (schema.type === 'array')
      return wrap(
        inner(schema.items ?? {}),
        (item) => `readonly ${/^\w+$/.test(item) ? item : `(${item})`}[]`,
      );

    const isEmbedded = schema['x-kubernetes-embedded-resource'] === true;
    const isOpen = schema[OPEN] === true || Boolean(schema.additionalProperties);
    if (isEmbedded || Object.keys(fieldsOf(schema)).length > 0)
      return this.declare(place.name, this.fields(schema, place, isEmbedded), isOpen);
    if (schema.type !== 'object') return same('unknown');
    // The server drops every field of an object that names none and is not open.
    const values = isRecord(schema.additionalProperties)
      ? inner(schema.additionalProperties)
      : same(isOpen ? 'unknown' : 'never');
    return wrap(values, (value) => `{ readonly [key: string]: ${value} }`);
  }

  private fields(schema: JsonRecord, place: Place, isEmbedded: boolean): Field[] {
    const required = new Set([...listAt(schema, 'required'), ...(isEmbedded ? ['apiVersion', 'kind'] : [])]);
    const each = (properties: JsonRecord): Field[] =>
      Object.entries(properties).map(([name, child]) => this.field(required, name, child, place));
    if (!isEmbedded) return each(fieldsOf(schema));
    this.usesManifestMeta = true;
    const { metadata, ...properties } = fieldsOf(schema);
    const text = { type: 'string' };
    return [
      ...each({ apiVersion: text, kind: text, ...properties }),
      {
        name: 'metadata',
        presence: required.has('metadata') ? 'required' : 'optional',
        ...same('ManifestMeta'),
      },
    ];
  }

  private field(required: ReadonlySet<unknown>, name: string, schema: unknown, place: Place): Field {
    const type = this.type(schema, {
      ...place,
      name: typeName(place.name, name),
      path: [...place.path, name],
    });
    const isDefaulted = (valueAt(schema, 'default') ?? null) !== null;
    const isRequired = !isDefaulted && required.has(name);
    const presence = isRequired ? 'required' : isDefaulted && !place.inStatus ? 'defaulted' : 'optional';
    return { name, description: valueAt(schema, 'description'), presence, ...type };
  }

  private declare(name: string, fields: readonly Field[], isOpen: boolean): TypeText {
    const declared = (wanted: string, body: string): string => {
      const claimed = this.claim(wanted);
      this.declarations.push(`export type ${claimed} = ${body};\n`);
      return claimed;
    };
    const [storedBody, writtenBody] = [bodyOf(fields, 'stored', isOpen), bodyOf(fields, 'written', isOpen)];
    const stored = declared(name, storedBody);
    return { stored, written: writtenBody === storedBody ? stored : declared(`${name}Draft`, writtenBody) };
  }
}
