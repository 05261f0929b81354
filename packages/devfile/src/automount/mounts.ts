import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { Annotation } from '@evenkeel/devworkspace-api';
import {
  type ConfigMap,
  type EnvFromSource,
  isList,
  type Manifest,
  type PersistentVolumeClaim,
  type Secret,
  stringAt,
  type Volume,
  type VolumeMount,
} from '@evenkeel/runtime';
import { within } from '../failure';
import { compact } from '../lists';
import { orElse } from '../template/components';
import { annotationOf, nameOf } from './selection';

export const DEFAULT_MODE = 0o640;
const SYSTEM_PATHS = ['/etc/', '/usr/', '/lib/', '/tmp/'];

export type DataObject = Manifest<ConfigMap> | Manifest<Secret>;

/** What one object adds to the pod. */
export interface Automount {
  /** Names the object in messages. */
  readonly source: string;
  readonly volume?: Volume;
  readonly mounts: readonly VolumeMount[];
  readonly envFrom?: EnvFromSource;
  /** Its keys with their access mode, if it has one of its own. */
  readonly items?: readonly { key: string; path: string; mode: number }[];
}

export const pathHash = (path: string): string =>
  createHash('sha256').update(path).digest('hex').slice(0, 20);

/** An object's name may have dots and be long; a volume's may not. */
function volumeName(name: string): string {
  return name.length <= 63 && !name.includes('.')
    ? name
    : `${name.replaceAll('.', '-').slice(0, 42)}-${pathHash(name)}`;
}

export function mountPathOf(object: DataObject): string {
  return orElse(
    annotationOf(object, Annotation.mountPath),
    `/etc/${object.kind === 'Secret' ? 'secret' : 'config'}/${nameOf(object)}`,
  );
}

export function keysOf(object: DataObject): string[] {
  return Object.keys({ ...object.data, ...('binaryData' in object && object.binaryData) }).sort();
}

export function mountData(object: DataObject): Automount {
  const [name, kind] = [nameOf(object), object.kind.toLowerCase()];
  const isSecret = kind === 'secret';
  const source = `${kind} '${name}'`;
  const [style, mountPath] = [annotationOf(object, Annotation.mountAs), mountPathOf(object)];
  const problem = pathProblem(style, annotationOf(object, Annotation.mountPath));
  if (problem) throw new Error(`automatically mounted ${kind} ${name} ${problem}`);
  const mode = within(`failed to process ${kind} ${name}`, () =>
    accessMode(annotationOf(object, Annotation.mountAccessMode)),
  );

  if (style === 'env')
    return { source, mounts: [], envFrom: isSecret ? { secretRef: { name } } : { configMapRef: { name } } };
  const defaultMode = mode ?? DEFAULT_MODE;
  const volume = {
    name: volumeName(name),
    ...(isSecret ? { secret: { secretName: name, defaultMode } } : { configMap: { name, defaultMode } }),
  };
  const mount = { name: volume.name, mountPath, readOnly: true };
  if (style === 'subpath') {
    const mounts = keysOf(object).map((key) => ({
      ...mount,
      mountPath: posix.join(mountPath, key),
      subPath: key,
    }));
    return { source, volume, mounts };
  }
  if (style !== '' && style !== 'file') return { source, mounts: [] };
  const items = mode === undefined ? undefined : keysOf(object).map((key) => ({ key, path: key, mode }));
  return { source, volume, mounts: [mount], items };
}

function pathProblem(style: string, path: string): string | undefined {
  if (style === 'env' && path)
    return 'should not define a mount path if it is mounted as environment variables';
  if (style !== 'file') return undefined;
  if (path.includes(':')) return "mount path cannot contain ':'";
  const system = SYSTEM_PATHS.find((directory) => directory === path || directory === `${path}/`);
  return system && `is mounted as files but collides with system path ${system} -- mount as subpath instead`;
}

function accessMode(text: string): number | undefined {
  if (text === '') return undefined;
  if (!/^(0o?[0-7]*|[1-9]\d*)$/.test(text))
    throw new Error(`invalid access mode annotation: value '${text}' is not a number such as 0640`);
  const mode = text.startsWith('0') ? parseInt(text.replace('o', ''), 8) : Number(text);
  if (mode > 0o777)
    throw new Error(`invalid access mode annotation: value '${text}' parsed to ${mode.toString(8)} (octal)`);
  return mode;
}

export function mountClaim(claim: Manifest<PersistentVolumeClaim>): Automount {
  const claimName = nameOf(claim);
  const readOnly = annotationOf(claim, Annotation.mountReadOnly) === 'true';
  const volume = {
    name: volumeName(claimName),
    persistentVolumeClaim: { claimName, ...(readOnly && { readOnly }) },
  };
  const paths = claimPaths(claimName, annotationOf(claim, Annotation.mountPath).trim());
  return {
    source: `pvc '${claimName}'`,
    volume,
    mounts: paths.map((path) => ({ name: volume.name, ...path })),
  };
}

function claimPaths(name: string, annotation: string): Omit<VolumeMount, 'name'>[] {
  const standard = `/tmp/${name}`;
  if (!annotation.startsWith('[')) return [{ mountPath: orElse(annotation, standard) }];
  const entries = within(`failed to parse mount-path annotation on PVC ${name}`, (): unknown =>
    JSON.parse(annotation),
  );
  if (!isList(entries) || entries.length === 0) return [{ mountPath: standard }];
  return entries.map((entry, index) => {
    const mountPath = stringAt(entry, 'path');
    if (!mountPath)
      throw new Error(
        `mount-path annotation on PVC ${name}: entry ${index} is missing required field 'path'`,
      );
    return compact({ mountPath, subPath: stringAt(entry, 'subPath') });
  });
}
