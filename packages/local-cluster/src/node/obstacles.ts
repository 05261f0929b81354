import type { Container, Pod, Volume } from '@evenkeel/runtime';

type SourceKind = 'Secret' | 'ConfigMap';

/** The keys of a Secret or ConfigMap in the pod's namespace; undefined if there is no such object. */
export type KeysOf = (kind: SourceKind, name: string) => readonly string[] | undefined;

/** Why a pod cannot start, in a kubelet's words. */
export interface Obstacle {
  readonly message: string;
  /** The container whose environment is incomplete. Without one, a volume cannot be mounted. */
  readonly container?: string;
}

interface Reference {
  readonly name?: string | undefined;
  readonly optional?: boolean;
  readonly key?: string;
  readonly items?: readonly { readonly key: string }[];
}

interface Lack {
  readonly kind: SourceKind;
  readonly name: string;
  /** Set when the object exists and only this key is missing. */
  readonly key?: string;
}

function lackOf(keysOf: KeysOf, kind: SourceKind, reference: Reference | undefined): Lack[] {
  if (!reference?.name || reference.optional) return [];
  const { name, key, items = [] } = reference;
  const present = keysOf(kind, name);
  if (!present) return [{ kind, name }];
  const wanted = key === undefined ? items.map((item) => item.key) : [key];
  return wanted.filter((one) => !present.includes(one)).map((one) => ({ kind, name, key: one }));
}

function notFound({ kind, name }: Lack): string {
  return `${kind.toLowerCase()} "${name}" not found`;
}

function mountObstacles({ name, secret, configMap, projected }: Volume, keysOf: KeysOf): Obstacle[] {
  const [lack] = [
    ...lackOf(keysOf, 'Secret', secret && { ...secret, name: secret.secretName }),
    ...lackOf(keysOf, 'ConfigMap', configMap),
    ...(projected?.sources ?? []).flatMap((source) => [
      ...lackOf(keysOf, 'Secret', source.secret),
      ...lackOf(keysOf, 'ConfigMap', source.configMap),
    ]),
  ];
  if (!lack) return [];
  const noKey =
    lack.kind === 'Secret'
      ? 'references non-existent secret key'
      : 'configmap references non-existent config key';
  const cause = lack.key === undefined ? notFound(lack) : `${noKey}: ${lack.key}`;
  return [{ message: `MountVolume.SetUp failed for volume "${name}" : ${cause}` }];
}

function environmentObstacles(container: Container, namespace: string, keysOf: KeysOf): Obstacle[] {
  const [lack] = [
    ...(container.envFrom ?? []).flatMap(({ secretRef, configMapRef }) => [
      ...lackOf(keysOf, 'Secret', secretRef),
      ...lackOf(keysOf, 'ConfigMap', configMapRef),
    ]),
    ...(container.env ?? []).flatMap(({ valueFrom }) => [
      ...lackOf(keysOf, 'Secret', valueFrom?.secretKeyRef),
      ...lackOf(keysOf, 'ConfigMap', valueFrom?.configMapKeyRef),
    ]),
  ];
  if (!lack) return [];
  const { kind, name, key } = lack;
  const message =
    key === undefined ? notFound(lack) : `couldn't find key ${key} in ${kind} ${namespace}/${name}`;
  return [{ container: container.name, message }];
}

/** What a kubelet would meet first: volumes, then each init container in turn, then all the containers. */
export function obstaclesOf(pod: Pod, keysOf: KeysOf): Obstacle[] {
  const { volumes = [], initContainers = [], containers = [] } = pod.spec ?? {};
  const mounts = [...initContainers, ...containers].flatMap(({ volumeMounts = [] }) => volumeMounts);
  const unmountable = volumes
    .filter((volume) => mounts.some(({ name }) => name === volume.name))
    // The CA in this volume reaches a new namespace a moment late, which is no fault of the pod.
    .filter((volume) => !volume.name.startsWith('kube-api-access-'))
    .flatMap((volume) => mountObstacles(volume, keysOf));
  if (unmountable.length > 0) return unmountable;

  const incomplete = (container: Container): Obstacle[] =>
    environmentObstacles(container, pod.metadata.namespace ?? '', keysOf);
  const [inInit] = initContainers.flatMap(incomplete);
  return inInit ? [inInit] : containers.flatMap(incomplete);
}
