import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import {
  CustomResourceDefinition,
  isList,
  isManifest,
  type Kind,
  type Manifest,
  messageOf,
  readYaml,
  valueAt,
} from '@evenkeel/runtime';
import { conversionOf, resourceName, textOf } from '@evenkeel/runtime/internal';
import { builtInResource } from '../built-in/resources';
import type { ApiServer } from '../server/api-server';
import { definitionOf } from '../custom/resources';
import { seed } from './seed';

/** A kind, or the manifest of a CustomResourceDefinition. */
export type KindSource = Kind | Manifest<CustomResourceDefinition>;

/** By the text of the file: parsing a large CRD takes as long as a hundred tests. */
const parsedFiles = new Map<string, Manifest<CustomResourceDefinition>[]>();

function isDefinition(value: unknown): value is Manifest<CustomResourceDefinition> {
  return isManifest(value) && value.kind === CustomResourceDefinition.kind;
}

function valuesIn(bytes: Uint8Array, path: string): unknown[] {
  try {
    return readYaml(bytes);
  } catch (cause) {
    throw new SyntaxError(`${path} is not valid YAML: ${messageOf(cause)}`, { cause });
  }
}

function parseDefinitions(bytes: Uint8Array, path: string): Manifest<CustomResourceDefinition>[] {
  return valuesIn(bytes, path).flatMap((value) => {
    const items = valueAt(value, 'items');
    const definitions = (isList(items) ? items : [value]).filter(isDefinition);
    const outdated = definitions.find(({ apiVersion }) => apiVersion !== CustomResourceDefinition.apiVersion);
    if (outdated)
      throw new TypeError(`${path} holds a CRD of ${outdated.apiVersion}, which Kubernetes no longer serves`);
    return definitions;
  });
}

function readFile(path: string): Manifest<CustomResourceDefinition>[] {
  const bytes = readFileSync(path);
  const text = textOf(bytes);
  const definitions = parsedFiles.get(text) ?? parseDefinitions(bytes, path);
  parsedFiles.set(text, definitions);
  return definitions;
}

/** The CRDs in a YAML or JSON file, or in those of a folder. Other objects there are ignored. */
export function readCrds(path: string): Manifest<CustomResourceDefinition>[] {
  const files = statSync(path).isDirectory()
    ? readdirSync(path)
        .filter((name) => /\.(ya?ml|json)$/i.test(name))
        .sort()
        .map((name) => join(path, name))
    : [path];
  const definitions = files.flatMap(readFile);
  if (definitions.length === 0) throw new TypeError(`${path} holds no CustomResourceDefinition`);
  return definitions;
}

/** A CRD that is there already is replaced, and its objects stay. */
export function addKind(server: ApiServer, source: KindSource): void {
  if (!('metadata' in source) && source.builtIn) {
    server.catalog.replace(resourceName(source), [builtInResource(source)]);
    return;
  }
  const conversion = 'metadata' in source ? undefined : conversionOf(source);
  if (conversion) server.catalog.conversions.set(resourceName(conversion.stored.kind), conversion);
  const crd = 'metadata' in source ? source : definitionOf(source);
  server.store.remove(CustomResourceDefinition, crd);
  // A published CRD often carries an empty status, which the server ignores.
  const { apiVersion, kind, metadata } = crd;
  const manifest = { apiVersion, kind, metadata, spec: valueAt(crd, 'spec') };
  seed(server, manifest, {});
}

/** Its objects go at once, whatever their finalizers. */
export function removeKind({ store, catalog, collector }: ApiServer, kind: Kind): void {
  for (const entry of store.all())
    if (resourceName(entry.kind) === resourceName(kind)) store.remove(kind, entry.object);
  collector.collect();
  store.remove(CustomResourceDefinition, { name: resourceName(kind) });
  catalog.replace(resourceName(kind), []);
}
