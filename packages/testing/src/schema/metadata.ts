import { describer } from './described';
import type { Schema } from './schema';

const text: Schema = { type: 'string' };

/** An object's own `metadata`, which no CRD can change. */
export const METADATA: Schema = describer(() => undefined)('meta.v1.ObjectMeta');

/** Adds the fields that every object has. */
export function withObjectFields(schema: Schema): Schema {
  return {
    ...schema,
    properties: { ...schema.properties, apiVersion: text, kind: text, metadata: METADATA },
  };
}
