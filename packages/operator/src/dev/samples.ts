import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isManifest, listAt, type Manifest, messageOf, readYaml, stringAt } from '@evenkeel/runtime';

/** The default folder, which need not exist. */
export const SAMPLES = 'samples';

export function readSampleFile(path: string): Manifest[] {
  try {
    const values = readYaml(readFileSync(path)).flatMap((value) =>
      stringAt(value, 'kind') === 'List' ? listAt(value, 'items') : [value],
    );
    return values.map((value) => {
      if (isManifest(value) && value.metadata.name) return value;
      throw new Error('it holds something that is not a Kubernetes object with a name');
    });
  } catch (cause) {
    throw new Error(`cannot read the sample ${path}: ${messageOf(cause)}`, { cause });
  }
}

/** In the order of the files' names. None if there is no such folder. */
export function readSamples(folder: string): Manifest[] {
  return (existsSync(folder) ? readdirSync(folder).sort() : [])
    .filter((name) => /^(?!\.|kustomization\.).*\.(ya?ml|json)$/i.test(name))
    .flatMap((name) => readSampleFile(join(folder, name)));
}
