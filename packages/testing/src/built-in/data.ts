import { isRecord } from '@evenkeel/runtime';
import { mapValues, tryParseJson } from '@evenkeel/runtime/internal';
import { dataKey, entries } from '../rules/checks';
import { forbidden, hasChanged, required, wrong } from '../rules/problems';
import type { Problems, Rulebook, Sent } from '../rules/rules';

const MAX_DATA_BYTES = 1024 * 1024;
const keys = entries(dataKey);

const NEEDED_KEYS: Readonly<Partial<Record<string, readonly string[]>>> = {
  'kubernetes.io/tls': ['tls.crt', 'tls.key'],
  'kubernetes.io/ssh-auth': ['ssh-privatekey'],
  'kubernetes.io/dockercfg': ['.dockercfg'],
  'kubernetes.io/dockerconfigjson': ['.dockerconfigjson'],
};

function sizeProblems(
  text: Readonly<Record<string, string>>,
  binary: Readonly<Record<string, string>>,
): Problems {
  const sizes = [
    ...Object.values(text).map((its) => Buffer.byteLength(its)),
    ...Object.values(binary).map((its) => Buffer.byteLength(its, 'base64')),
  ];
  return (
    sizes.reduce((a, b) => a + b, 0) > MAX_DATA_BYTES &&
    `data: Too long: may not be more than ${MAX_DATA_BYTES} bytes`
  );
}

function frozenProblems(object: object, old: { readonly immutable?: boolean }): Problems {
  const fields = old.immutable ? ['immutable', 'data', 'binaryData'] : [];
  return fields.map(
    (name) => hasChanged(object, old, name) && forbidden(name, 'field is immutable when `immutable` is set'),
  );
}

function typeProblems({ type = '', data = {}, metadata }: Sent<'Secret'>): Problems {
  const account = 'kubernetes.io/service-account.name';
  const needed = Object.hasOwn(NEEDED_KEYS, type) ? NEEDED_KEYS[type] : [];
  return [
    needed?.map((key) => {
      const value = data[key];
      if (value === undefined || (value === '' && type.endsWith('ssh-auth'))) return required(`data[${key}]`);
      const json = key.startsWith('.docker') ? tryParseJson(Buffer.from(value, 'base64').toString()) : {};
      return json !== null && !isRecord(json) && wrong(`data[${key}]`, '<secret>', 'must be a JSON object');
    }),
    type === 'kubernetes.io/basic-auth' &&
      (data.username ?? data.password) === undefined &&
      required('data[username]', 'or a password'),
    type === 'kubernetes.io/service-account-token' &&
      !metadata?.annotations?.[account] &&
      required(`metadata.annotations[${account}]`),
  ];
}

export const DATA: Rulebook = {
  ConfigMap: {
    fields: { data: keys, binaryData: keys },
    check: ({ data = {}, binaryData = {} }) => [
      sizeProblems(data, binaryData),
      Object.keys(binaryData).map(
        (key) => Object.hasOwn(data, key) && wrong(`data[${key}]`, key, 'is in binaryData too'),
      ),
    ],
    checkUpdate: frozenProblems,
  },
  Secret: {
    defaults: { type: 'Opaque' },
    complete: ({ stringData }) =>
      stringData && {
        stringData: null,
        data: mapValues(stringData, (text) => Buffer.from(String(text)).toString('base64')),
      },
    fields: { data: keys },
    check: (secret) => [sizeProblems({}, secret.data ?? {}), typeProblems(secret)],
    immutable: ['type'],
    checkUpdate: frozenProblems,
  },
};
