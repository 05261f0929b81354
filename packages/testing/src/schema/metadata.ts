import { atomic, keyedBy, struct, text, textMap, textSet } from './builders';
import { FREE_FORM, type Schema } from './schema';

/** Every field of `metadata`, which no CRD can change. */
export const METADATA: Schema = struct({
  name: text,
  generateName: text,
  namespace: text,
  uid: text,
  resourceVersion: text,
  selfLink: text,
  generation: {},
  creationTimestamp: text,
  deletionTimestamp: text,
  deletionGracePeriodSeconds: {},
  labels: textMap,
  annotations: textMap,
  finalizers: textSet,
  ownerReferences: { ...keyedBy(['uid']), items: { ...FREE_FORM, ...atomic } },
  managedFields: { type: 'array', items: FREE_FORM },
});

/** Adds the fields that every object has. */
export function withObjectFields(schema: Schema): Schema {
  return {
    ...schema,
    properties: { ...schema.properties, apiVersion: text, kind: text, metadata: METADATA },
  };
}
