import { accessSync, constants, statSync } from 'node:fs';
import { join } from 'node:path';

export const BINARY_NAMES = [
  'etcd',
  'kube-apiserver',
  'kube-controller-manager',
  'kube-scheduler',
  'kubectl',
] as const;
export type BinaryName = (typeof BINARY_NAMES)[number];

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** A folder of Kubernetes programs. */
export class Binaries {
  constructor(readonly folder: string) {}

  pathOf(name: BinaryName): string {
    return join(this.folder, name);
  }

  missing(names: readonly BinaryName[]): BinaryName[] {
    return names.filter((name) => !isExecutable(this.pathOf(name)));
  }
}
