import { isList, isRecord, type KubeObject, Quantity, valueAt } from '@evenkeel/runtime';
import { isKubeObject } from '@evenkeel/runtime/internal';
import { fieldSchema, itemSchema, type Schema } from './schema';

function respelt(model: unknown, value: unknown, schema: Schema): unknown {
  if (value === model) return value;
  if (isList(value) && isList(model))
    return value.map((item, i) => respelt(model[i], item, itemSchema(schema)));
  if (isRecord(value) && isRecord(model))
    return Object.fromEntries(
      Object.entries(value).map(([name, child]) => [
        name,
        respelt(valueAt(model, name), child, fieldSchema(schema, name)),
      ]),
    );
  if (schema.format !== 'quantity' || typeof value !== 'string' || typeof model !== 'string') return value;
  return Quantity.tryParse(value)?.compare(Quantity.parse(model)) === 0 ? model : value;
}

/** The object, with each quantity spelt like its equal in `model`. To the server, `1Gi` for `1073741824` is no change. */
export function speltLike(model: KubeObject, object: KubeObject, schema: Schema): KubeObject {
  const result = respelt(model, object, schema);
  return isKubeObject(result) ? result : object;
}
