import { messageOf, valueAt } from '@evenkeel/runtime';
import { YamlDocument } from '@evenkeel/runtime/internal';
import { typeOf } from './text-form';

/** Reads YAML or JSON. Where the schema wants text, `0` and `no` need no quotes. */
export function parseConfig(schema: unknown, source: string, read: () => Uint8Array | string): unknown {
  const below = (parent: unknown, name: string): unknown =>
    valueAt(parent, 'properties', name) ??
    valueAt(parent, 'items') ??
    valueAt(parent, 'patternProperties', '^(.*)$');
  try {
    return YamlDocument.parse(read())?.value((path) => typeOf(path.reduce(below, schema)) === 'string') ?? {};
  } catch (error) {
    throw new Error(`cannot read ${source}: ${messageOf(error)}`, { cause: error });
  }
}
