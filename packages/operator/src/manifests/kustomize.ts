import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Manifest, toYaml } from '@evenkeel/runtime';
import { textOf } from '@evenkeel/runtime/internal';
import { partOf, PARTS, toStream } from './parts';

const HEADER = '# Written by the `manifests` command. Make your changes in an overlay.';

/** Writes a base for Kustomize. It replaces only files that it wrote itself. */
export function writeKustomization(folder: string, objects: readonly Manifest[]): void {
  const files = new Map(
    PARTS.map((part) => [`${part}.yaml`, toStream(objects.filter((object) => partOf(object) === part))]),
  );
  const resources = [...files].flatMap(([name, text]) => (text ? name : []));
  const kustomization = { apiVersion: 'kustomize.config.k8s.io/v1beta1', kind: 'Kustomization', resources };
  files.set('kustomization.yaml', toYaml(kustomization));

  const foreign = [...files.keys()]
    .map((name) => join(folder, name))
    .find((path) => existsSync(path) && !textOf(readFileSync(path)).startsWith(HEADER));
  if (foreign)
    throw new Error(`${foreign} was not written by this command; move it, or choose another folder`);
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of files) {
    if (text) writeFileSync(join(folder, name), `${HEADER}\n${text}`);
    else rmSync(join(folder, name), { force: true });
  }
}
