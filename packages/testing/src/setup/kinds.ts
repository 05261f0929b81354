import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import {
  CustomResourceDefinition,
  isList,
  isManifest,
  type Kind,
  type Manifest,
  valueAt,
} from '@evenkeel/runtime';
import { resourceName } from '@evenkeel/runtime/internal';
import { parseAllDocuments } from 'yaml';
import { builtInResource } from '../built-in/resources';
import type { ApiServer } from '../server/api-server';
import { definitionOf } from '../server/custom-resources';
import { seed } from './seed';

/** A kind, or the manifest of a CustomResourceDefinition. */
export type KindSource = Kind | Manifest<CustomResourceDefinition>;

/** By the text of the file: parsing a large CRD takes as long as a hundred tests. */
const parsedFiles = new Map<string, Manifest<CustomResourceDefinition>[]>();

function isDefinition(value: unknown): value is Manifest<CustomResourceDefinition> {
  return isManifest(value) && value.kind === CustomResourceDefinition.kind;
}

function parseDefinitions(text: string, path: string): Manifest<CustomResourceDefinition>[] {
  return parseAllDocuments(text).flatMap((document) => {
    const [error] = document.errors;
    if (error) throw new SyntaxError(`${path} is not valid YAML: ${error.message}`);
    const value: unknown = document.toJS();
    const items = valueAt(value, 'items');
    const definitions = (isList(items) ? items : [value]).filter(isDefinition);
    const outdated = definitions.find(({ apiVersion }) => apiVersion !== CustomResourceDefinition.apiVersion);
    if (outdated)
      throw new TypeError(`${path} holds a CRD of ${outdated.apiVersion}, which Kubernetes no longer serves`);
    return definitions;
  });
}

function readFile(path: string): Manifest<CustomResourceDefinition>[] {
  const text = readFileSync(path, 'utf8');
  const definitions = parsedFiles.get(text) ?? parseDefinitions(text, path);
  parsedFiles.set(text, definitions);
  return definitions;
}

/** The CRDs in a YAML or JSON file, or in those of a folder. Other objects there are ignored. */
export function readCrds(path: string): Manifest<CustomResourceDefinition>[] {
  const files = statSync(path).isDirectory()
    ? readdirSync(path)
        .filter((name) => /\.(ya?ml|json)$/.test(name))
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
  const crd = 'metadata' in source ? source : definitionOf(source);
  server.store.remove(CustomResourceDefinition, crd);
  // A published CRD often carries an empty status, which the server ignores.
  const { apiVersion, kind, metadata } = crd;
  const manifest = { apiVersion, kind, metadata, spec: valueAt(crd, 'spec') };
  seed(server, manifest, {});
}

/** Its objects go at once, whatever their finalizers. */
export function removeKind({ store, catalog, collector }: ApiServer, kind: Kind): void {
  for (const object of store.list(kind)) store.remove(kind, object);
  collector.collect();
  store.remove(CustomResourceDefinition, { name: resourceName(kind) });
  catalog.replace(resourceName(kind), []);
}
