import {
  CustomResourceDefinition,
  declareKind,
  isList,
  isRecord,
  type JsonRecord,
  listAt,
  messageOf,
  stringAt,
  valueAt,
} from '@evenkeel/runtime';

export interface ServedVersion {
  /** The argument of `declareKind`. */
  readonly names: {
    readonly group: string;
    readonly version: string;
    readonly kind: string;
    readonly plural: string;
    readonly scope: 'Namespaced' | 'Cluster';
    readonly hasStatus: boolean;
  };
  readonly schema: JsonRecord;
}

/** What a CRD says of its kind. */
export interface Definition {
  readonly name: string;
  readonly group: string;
  readonly kind: string;
  /** The stored one comes first. */
  readonly versions: readonly ServedVersion[];
}

function textAt(root: unknown, place: string, ...path: string[]): string {
  const text = stringAt(root, ...path);
  if (!text) throw new TypeError(`${[place, ...path].join('.')} is missing, or is not text`);
  return text;
}

function definitionOf(spec: unknown): Definition {
  const group = textAt(spec, 'spec', 'group');
  const kind = textAt(spec, 'spec', 'names', 'kind');
  const plural = textAt(spec, 'spec', 'names', 'plural');
  const scope = valueAt(spec, 'scope');
  if (scope !== 'Namespaced' && scope !== 'Cluster')
    throw new TypeError('spec.scope must be Namespaced or Cluster');
  const listed = listAt(spec, 'versions');
  if (listed.length === 0) throw new TypeError('spec.versions must list a version');

  const versions: ServedVersion[] = [];
  for (const [index, entry] of listed.entries()) {
    const place = `spec.versions[${index}]`;
    const version = textAt(entry, place, 'name');
    const served = valueAt(entry, 'served') ?? false;
    if (typeof served !== 'boolean') throw new TypeError(`${place}.served must be true or false`);
    if (!served) continue;
    const schema = valueAt(entry, 'schema', 'openAPIV3Schema');
    if (!isRecord(schema)) throw new TypeError(`${place}.schema.openAPIV3Schema is missing`);
    const hasStatus = isRecord(valueAt(entry, 'subresources', 'status'));
    const names = { group, version, kind, plural, scope, hasStatus } as const;
    // What it refuses now would stop the printed module from loading.
    declareKind(names);
    versions[valueAt(entry, 'storage') === true ? 'unshift' : 'push']({ names, schema });
  }
  return { name: `${plural}.${group}`, group, kind, versions };
}

/** The CRDs in one document. Other objects are passed over, since CRDs are often published among them. */
export function definitionsIn(document: unknown): Definition[] {
  if (isList(document)) return document.flatMap(definitionsIn);
  const { kind, apiVersion } = CustomResourceDefinition;
  const items = listAt(document, 'items');
  // The server leaves the kind out of the items of a typed list.
  const isTypedList = valueAt(document, 'kind') === `${kind}List`;
  if (!isTypedList && valueAt(document, 'kind') !== kind) return items.flatMap(definitionsIn);

  return (isTypedList ? items : [document]).map((crd) => {
    try {
      const given = stringAt(document, 'apiVersion') ?? 'missing';
      if (given !== apiVersion)
        throw new TypeError(`its apiVersion is ${given}, and Kubernetes serves only ${apiVersion}`);
      return definitionOf(valueAt(crd, 'spec'));
    } catch (cause) {
      throw new TypeError(`${stringAt(crd, 'metadata', 'name') ?? 'a CRD'}: ${messageOf(cause)}`, { cause });
    }
  });
}
