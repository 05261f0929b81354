import { isRecord, type KubeObject, valueAt } from '@evenkeel/runtime';
import { mapValues } from '@evenkeel/runtime/internal';
import { defaulted, struct, textMap } from '../schema/builders';
import type { Behaviour } from '../api/resource';
import { each } from '../api/validation';

const MAX_DATA_BYTES = 1024 * 1024;

function dataProblems(object: KubeObject, encoding: BufferEncoding): string[] {
  const data = valueAt(object, 'data');
  const entries = Object.entries(isRecord(data) ? data : {});
  const bytes = entries.reduce((sum, [, value]) => sum + Buffer.byteLength(String(value), encoding), 0);
  return [
    ...each(
      entries.map(([key]) => key),
      (key) => /^[-\w.]{1,253}$/.test(key),
      'data',
      "a key holds only letters, digits, '-', '_' or '.'",
    ),
    ...(bytes > MAX_DATA_BYTES ? [`data: Too long: may not be more than ${MAX_DATA_BYTES} bytes`] : []),
  ];
}

function frozenFields(old: KubeObject): string[] {
  return valueAt(old, 'immutable') === true ? ['immutable', 'data', 'binaryData'] : [];
}

export const configMap: Behaviour = {
  schema: struct({ data: textMap, binaryData: textMap }),
  validate: (object) => dataProblems(object, 'utf8'),
  immutable: frozenFields,
};

export const secret: Behaviour = {
  schema: struct({ data: textMap, stringData: textMap, type: defaulted('Opaque') }),
  complete(object) {
    const plain = valueAt(object, 'stringData');
    if (!isRecord(plain)) return {};
    return {
      stringData: null,
      data: mapValues(plain, (value) => Buffer.from(String(value)).toString('base64')),
    };
  },
  validate: (object) => dataProblems(object, 'base64'),
  immutable: (old) => ['type', ...frozenFields(old)],
  selectableFields: ['type'],
};
