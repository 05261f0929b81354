import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DevWorkspace } from '@evenkeel/devworkspace-api';
import { Quantity } from '@evenkeel/runtime';
import { parse } from 'yaml';

/** Case files have no schema. */
export type Loose = ReturnType<typeof parse>;

export interface Case {
  /** Its path under the cases folder, without the extension. */
  readonly id: string;
  readonly text: string;
  readonly input: Loose;
  readonly output: Loose;
}

const ROOT = join(process.env.CONFORMANCE_DATA ?? '', 'upstream/cases');

// The cases were written for a decoder that ignores the case of field names and drops unknown ones.
const SPELLINGS = new Map(
  ['preStart', 'configMap', 'configMapRef', 'subPath'].map((name) => [name.toLowerCase(), name]),
);
const UNKNOWN_FIELDS = ['emphemeral', 'vscodeLaunch'];

function mapTree(value: Loose, change: (key: string, child: Loose) => [string, Loose][]): Loose {
  if (Array.isArray(value)) return value.map((item) => mapTree(item, change));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, child]) => change(key, mapTree(child, change))),
  );
}

const ALL: readonly Case[] = readdirSync(ROOT, { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.yaml'))
  .sort()
  .map((path) => {
    const text = readFileSync(join(ROOT, path), 'utf8');
    const { input, output } = mapTree(parse(text, { version: '1.1', uniqueKeys: false }), (key, child) =>
      child === null || UNKNOWN_FIELDS.includes(key)
        ? []
        : [[SPELLINGS.get(key.toLowerCase()) ?? key, child]],
    );
    return { id: path.replace(/(\.yaml)+$/, ''), text, input, output: output ?? {} };
  });

const replayed = new Set<Case>();

export function casesIn(folder: string): Case[] {
  const cases = ALL.filter(({ id }) => id.startsWith(`${folder}/`));
  for (const found of cases) replayed.add(found);
  return cases;
}

export const casesNotReplayed = (): string[] =>
  ALL.filter((found) => !replayed.has(found)).map(({ id }) => id);

/** Removes what does not count: empty fields, the notation of quantities, the text of scripts. */
export function comparable(value: Loose): Loose {
  const canonical = (text: Loose) => Quantity.parse(text).toNumber();
  return mapTree(value, (key, child) => {
    const isEmpty =
      child === undefined || child === '' || (typeof child === 'object' && Object.keys(child).length === 0);
    if (isEmpty && key !== 'volume' && key !== 'emptyDir') return [];
    if (key === 'limits' || key === 'requests')
      return [[key, mapTree(child, (name, text) => [[name, canonical(text)]])]];
    if (key === 'sizeLimit') return [[key, canonical(child)]];
    if (key === 'exec' && child.command?.[1] === '-c')
      return [[key, { command: [...child.command.slice(0, 2), '<script>'] }]];
    return [[key, child]];
  });
}

/** Sorts the lists with these names, at any depth. */
export function unordered(value: Loose, ...lists: string[]): Loose {
  const keyOf = (item: Loose) => String(item.name ?? item.id ?? JSON.stringify(item));
  return mapTree(value, (key, child) => [
    [
      key,
      lists.includes(key) && Array.isArray(child)
        ? child.toSorted((a, b) => keyOf(a).localeCompare(keyOf(b)))
        : child,
    ],
  ]);
}

export function workspaceFor(name: string, namespace: string, id: string, labels = {}): DevWorkspace {
  const metadata = { name, namespace, labels, uid: 'test-UID', resourceVersion: '1', creationTimestamp: '' };
  return {
    apiVersion: DevWorkspace.apiVersion,
    kind: DevWorkspace.kind,
    metadata,
    status: { devworkspaceId: id },
  };
}
