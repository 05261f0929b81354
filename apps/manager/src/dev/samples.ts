import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isManifest, type Manifest } from '@evenkeel/runtime';
import { parse } from 'yaml';

export const SAMPLES_FOLDER = join(__dirname, '../../samples');

export function readSample(file: string): Manifest {
  const manifest: unknown = parse(readFileSync(join(SAMPLES_FOLDER, file), 'utf8'));
  if (!isManifest(manifest)) throw new Error(`the sample ${file} is not a Kubernetes object`);
  return manifest;
}
