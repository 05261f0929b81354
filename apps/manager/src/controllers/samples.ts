import { join } from 'node:path';
import { readSampleFile } from '@evenkeel/operator/internal';
import type { Manifest } from '@evenkeel/runtime';

export const SAMPLES_FOLDER = join(__dirname, '../../samples');

export function readSample(file: string): Manifest {
  const [manifest] = readSampleFile(join(SAMPLES_FOLDER, file));
  if (!manifest) throw new Error(`the sample ${file} is empty`);
  return manifest;
}
