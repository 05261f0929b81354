import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isManifest, isRecord, listAt, type Manifest, readYaml, stringAt, valueAt } from '@evenkeel/runtime';
import { type Bundle, BundleError, hashOf, naming } from './bundle';

const MAX_FILE_BYTES = 16 * 1024 * 1024;
const MANIFEST_FILE = /^[^.].*\.(ya?ml|json)$/i;

function manifestsIn(value: unknown, place: string): Manifest[] {
  if (value === null || value === undefined) return [];
  if (stringAt(value, 'kind') === 'List')
    return listAt(value, 'items').flatMap((item, index) => manifestsIn(item, `${place}, item ${index + 1}`));
  if (!isManifest(value) || !value.apiVersion || !value.kind || !stringAt(value, 'metadata', 'name'))
    throw new Error(`${place} is not a Kubernetes object: it needs apiVersion, kind and metadata.name`);
  if (!/^([a-z0-9.-]+\/)?[a-z0-9]+$/.test(value.apiVersion))
    throw new Error(`${place} has the malformed apiVersion ${JSON.stringify(value.apiVersion)}`);
  for (const field of ['labels', 'annotations']) {
    const map = valueAt(value, 'metadata', field) ?? {};
    if (!isRecord(map) || Object.values(map).some((text) => typeof text !== 'string'))
      throw new Error(`${place}: metadata.${field} must map names to strings; quote the values`);
  }
  return [value];
}

function readFile(path: string): Bundle {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error('it is not a file');
  if (stats.size > MAX_FILE_BYTES) throw new Error('it is larger than 16 MiB; split it');
  const bytes = readFileSync(path);
  const manifests = readYaml(bytes).flatMap((value, index) => manifestsIn(value, `document ${index + 1}`));
  const hash = hashOf(bytes, manifests);
  return manifests.map((manifest) => ({ manifest, source: path, hash }));
}

/** Every object in a folder's `.yaml`, `.yml` and `.json` files, by file name. Any fault throws a BundleError. */
export function readBundle(folder: string): Bundle {
  const paths = naming(folder, () => readdirSync(folder))
    .filter((name) => MANIFEST_FILE.test(name))
    .sort()
    .map((name) => join(folder, name));
  const bundle = paths.flatMap((path) => naming(path, () => readFile(path)));
  if (bundle.length === 0) throw new BundleError(`${folder}: it holds no manifests`);
  return bundle;
}
