import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isManifest, type Manifest, readYaml } from '@evenkeel/runtime';

export const SAMPLES_FOLDER = join(__dirname, '../../samples');

export function readSample(file: string): Manifest {
  const [manifest] = readYaml(readFileSync(join(SAMPLES_FOLDER, file)));
  if (!isManifest(manifest)) throw new Error(`the sample ${file} is not a Kubernetes object`);
  return manifest;
}
