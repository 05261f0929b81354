import { isRecord, type JsonRecord, parseDuration, valueAt } from '@evenkeel/runtime';
import { mapValues } from '@evenkeel/runtime/internal';
import { Ajv, type ErrorObject } from 'ajv';
import { fullFormats } from 'ajv-formats/dist/formats';

export function isDuration(value: string): boolean {
  try {
    return parseDuration(value) >= 0;
  } catch {
    return false;
  }
}

/** The same schema, but an object with named fields refuses any other. */
function closed(schema: unknown): unknown {
  if (!isRecord(schema)) return schema;
  const { properties, items } = schema;
  return {
    ...(isRecord(properties) && Object.keys(properties).length > 0 && { additionalProperties: false }),
    ...schema,
    ...(isRecord(properties) && { properties: mapValues(properties, closed) }),
    ...(isRecord(items) && { items: closed(items) }),
  };
}

function describe({ instancePath, keyword, params, message = 'is invalid' }: ErrorObject): string {
  const path = instancePath.split('/').slice(1);
  if (keyword === 'additionalProperties')
    return `unknown setting ${[...path, String(params.additionalProperty)].join('.')}`;
  if (keyword === 'required') return `${[...path, String(params.missingProperty)].join('.')} is required`;
  const field = path.join('.') || 'its content';
  if (keyword === 'enum') return `${field} must be one of ${String(params.allowedValues)}`;
  return valueAt(params, 'format') === 'duration'
    ? `${field} must be a duration such as 30s`
    : `${field} ${message}`;
}

/** Checks settings against their schema. Every fault is named, in one line. */
export class SettingsValidator<T> {
  constructor(
    private readonly schema: JsonRecord & { readonly properties: JsonRecord },
    /** The schemas of those that a user may give. */
    private readonly properties: JsonRecord,
  ) {}

  /** For one source, which need not have them all. */
  partial(content: unknown, source: string): Partial<T> {
    return this.check<Partial<T>>({ type: 'object', properties: this.properties }, content, source, false);
  }

  /** Returns a copy that has the schema's defaults. The settings in `unchecked` may hold anything. */
  complete(content: unknown, unchecked: readonly string[]): T {
    const properties = {
      ...this.schema.properties,
      ...Object.fromEntries(unchecked.map((key) => [key, {}])),
    };
    return this.check<T>(
      { ...this.schema, properties },
      JSON.parse(JSON.stringify(content)),
      'settings',
      true,
    );
  }

  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the schema is what makes it a `Result`
  private check<Result>(schema: JsonRecord, content: unknown, source: string, useDefaults: boolean): Result {
    const formats = { ...fullFormats, duration: isDuration };
    const quick = { strict: false, meta: false, validateSchema: false, code: { optimize: false } };
    const ajv = new Ajv({ allErrors: true, useDefaults, formats, ...quick });
    const root = closed(schema);
    const isValid = ajv.compile<Result>(isRecord(root) ? root : {});
    if (isValid(content)) return content;
    throw new Error(`${source}: ${[...new Set(isValid.errors?.map(describe))].join('; ')}`);
  }
}
