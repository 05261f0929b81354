import { isList, isRecord, type JsonRecord, valueAt } from '@evenkeel/runtime';

export interface MergeRules {
  /** The key that identifies entries, by the name of the list. Other lists are replaced. */
  readonly listKeys: ReadonlyMap<string, string>;
  /** Maps whose values are replaced whole. */
  readonly shallow?: readonly string[];
  /** The fields of which an object has only one, by the name of the object or of its list. */
  readonly unions?: ReadonlyMap<string, readonly string[]>;
  /** Whether empty text and empty lists change nothing. */
  readonly ignoreEmpty?: boolean;
}

const DIRECTIVE = /^\$(patch|retainKeys|setElementOrder\/|deleteFromPrimitiveList\/)/;

/** Applies a strategic merge patch, which the caller has checked to fit `T`. Keys are plain data. */
export function strategicMerge<T extends object>(original: T, patch: object, rules: MergeRules): T;
export function strategicMerge(original: object, patch: object, rules: MergeRules): object {
  return mergeMaps('', { ...original }, { ...patch }, rules);
}

function mergeMaps(owner: string, original: JsonRecord, patch: JsonRecord, rules: MergeRules): JsonRecord {
  const directive = valueAt(patch, '$patch');
  if (directive === 'delete') return {};
  if (directive !== undefined && directive !== 'replace' && directive !== 'merge') {
    throw new Error(`unknown $patch directive ${JSON.stringify(directive)}: use replace or delete`);
  }
  const fields = new Map(Object.entries(directive === 'replace' ? {} : original));
  const union = rules.unions?.get(owner) ?? [];
  for (const [name, value] of Object.entries(patch)) {
    if (
      value === undefined ||
      DIRECTIVE.test(name) ||
      (value === '' && rules.ignoreEmpty && fields.has(name))
    )
      continue;
    if (union.includes(name)) for (const rival of union) if (rival !== name) fields.delete(rival);
    if (value === null) fields.delete(name);
    else fields.set(name, mergeField(name, fields.get(name), value, rules));
  }
  return Object.fromEntries(fields);
}

function mergeField(name: string, original: unknown, patch: unknown, rules: MergeRules): unknown {
  if (isRecord(patch)) {
    const base = isRecord(original) ? original : {};
    return rules.shallow?.includes(name) ? { ...base, ...patch } : mergeMaps(name, base, patch, rules);
  }
  if (!isList(patch)) return patch;
  const isReplace = (entry: unknown): boolean => valueAt(entry, '$patch') === 'replace';
  const entries = patch.filter((entry) => !isReplace(entry) || Object.keys(entry ?? {}).length > 1);
  // A composite's `commands` are ids, unlike a devfile's.
  const key = entries.some((entry) => typeof entry === 'string') ? undefined : rules.listKeys.get(name);
  if (!key) return rules.ignoreEmpty && patch.length === 0 ? (original ?? []) : entries;
  const kept = isList(original) && !patch.some(isReplace) ? original.filter(isRecord) : [];
  const keyed = entries.map((entry) => {
    if (isRecord(entry) && valueAt(entry, key) !== undefined) return entry;
    throw new Error(`every entry of ${name} needs a ${key}`);
  });
  return mergeLists({ name, key }, kept, keyed, rules);
}

/** Patched entries keep the patch's order and the others their own; new ones tend to come first. */
function mergeLists(
  { name, key }: { name: string; key: string },
  original: readonly JsonRecord[],
  patch: readonly JsonRecord[],
  rules: MergeRules,
): JsonRecord[] {
  const positions = new Map(original.map((entry, index) => [entry[key], index]));
  const patched = new Map<unknown, JsonRecord | undefined>();
  for (const entry of patch) {
    const base = patched.get(entry[key]) ?? original[positions.get(entry[key]) ?? -1] ?? {};
    patched.set(entry[key], entry.$patch === 'delete' ? undefined : mergeMaps(name, base, entry, rules));
  }
  const isUntouched = (entry: JsonRecord): boolean => !patched.has(entry[key]);
  const merged: JsonRecord[] = [];
  let next = 0;
  for (const [id, entry] of patched) {
    if (!entry) continue;
    const position = Math.max(next, positions.get(id) ?? 0);
    merged.push(...original.slice(next, position).filter(isUntouched), entry);
    next = position;
  }
  return [...merged, ...original.slice(next).filter(isUntouched)];
}

export const KUBERNETES_RULES: MergeRules = {
  listKeys: new Map([
    ...['volumes', 'imagePullSecrets', 'schedulingGates', 'resourceClaims', 'env'].map(
      (list) => [list, 'name'] as const,
    ),
    ['volumeMounts', 'mountPath'],
    ['volumeDevices', 'devicePath'],
    ['ports', 'containerPort'],
    ['hostAliases', 'ip'],
    ['topologySpreadConstraints', 'topologyKey'],
  ]),
};

const PROJECT_LISTS = ['projects', 'starterProjects', 'dependentProjects'];

export const DEVFILE_RULES: MergeRules = {
  listKeys: new Map([
    ...['components', 'env', 'endpoints', 'volumeMounts', ...PROJECT_LISTS].map(
      (list) => [list, 'name'] as const,
    ),
    ['commands', 'id'],
  ]),
  shallow: ['attributes', 'variables'],
  unions: new Map<string, readonly string[]>([
    ['components', ['container', 'kubernetes', 'openshift', 'volume', 'image', 'plugin', 'custom']],
    ['commands', ['exec', 'apply', 'composite', 'custom']],
    ...PROJECT_LISTS.map((list) => [list, ['git', 'zip', 'custom']] as const),
    ['kubernetes', ['uri', 'inlined']],
    ['openshift', ['uri', 'inlined']],
    ['plugin', ['uri', 'id', 'kubernetes']],
    ['dockerfile', ['uri', 'devfileRegistry', 'git']],
  ]),
  ignoreEmpty: true,
};
