import { posix } from 'node:path';
import { Annotation, type DevWorkspace, Label } from '@evenkeel/devworkspace-api';
import {
  ConfigMap,
  controllerReference,
  type Manifest,
  type PodSpec,
  Secret,
  stringAt,
} from '@evenkeel/runtime';
import { unlessThrowing } from '../failure';
import { idOf } from '../template/identity';
import { type Automount, type DataObject, DEFAULT_MODE, keysOf, mountPathOf } from './mounts';
import {
  annotationOf,
  generatedLabels,
  isGenerated,
  isMeantFor,
  isSelective,
  labelled,
  nameOf,
  waitsForStart,
} from './selection';

export const GITCONFIG_PATH = '/etc/gitconfig';
const SHARED = { secret: 'devworkspace-merged-git-credentials', configMap: 'devworkspace-gitconfig' };

const ownNames = (id: string): typeof SHARED => ({
  secret: `${id}-git-credentials`,
  configMap: `${id}-gitconfig`,
});

/** The Secret is read-only, so the helper answers `get` and ignores git's attempts to store or erase. */
const PREAMBLE = `[filter "lfs"]
    clean = git-lfs clean -- %f
    smudge = git-lfs smudge -- %f
    process = git-lfs filter-process
    required = true

[credential]
    helper = "!f() { if [ \\"$1\\" = get ]; then git credential-store --file /.git-credentials/credentials get; fi; }; f"
`;

interface GitSetup {
  readonly objects: DataObject[];

  readonly automounts: Automount[];
}

interface GitInputs {
  readonly credentials: readonly Manifest<Secret>[];
  readonly certificates: readonly Manifest<ConfigMap>[];
  readonly bases: readonly DataObject[];
  /** All three. */
  readonly inputs: readonly Manifest[];
}

function gitInputs({ configMaps, secrets }: GitSources, isMine: (object: Manifest) => boolean): GitInputs {
  const credentials = labelled(secrets, Label.gitCredential).filter(isMine);
  const certificates = labelled(configMaps, Label.gitTlsCredential).filter(isMine);
  const bases = labelled<DataObject>([...configMaps, ...secrets], Label.mount).filter(
    (object) => isMine(object) && baseKeyOf(object),
  );
  return { credentials, certificates, bases, inputs: [...credentials, ...certificates, ...bases] };
}

function mergedCredentials(credentials: GitInputs['credentials']): string {
  return Buffer.from(credentials.map((secret) => requiredText(secret, 'credentials')).join('\n')).toString(
    'base64',
  );
}

function mergedGitconfig({ bases, certificates }: GitInputs): string {
  return [PREAMBLE, ...baseConfiguration(bases), ...certificateSections(certificates)].join('\n');
}

/** If this is a Secret of merged credentials: the ConfigMap that goes with it, and the workspace that has them to itself. */
export function gitFilesOf(secret: Manifest<Secret>): { configMap: string; workspace?: string } | undefined {
  const { name, labels, ownerReferences } = secret.metadata;
  const id = labels?.[Label.id] ?? '';
  if (!isGenerated(secret)) return undefined;
  if (name === SHARED.secret) return { configMap: SHARED.configMap };
  const workspace = ownerReferences?.[0]?.name;
  return workspace && name === ownNames(id).secret
    ? { configMap: ownNames(id).configMap, workspace }
    : undefined;
}

/** Whether the pod mounts merged credentials: by default the namespace's, as every pod of the DevWorkspace Operator does. */
export function mountsGitFiles({ volumes = [] }: PodSpec, name = SHARED.secret): boolean {
  return volumes.some(({ secret }) => secret?.secretName === name);
}

/** The shared files hold an input that is for only some workspaces while all that mount them are among those. */
function isForAll(object: Manifest, { sharers }: GitSources): boolean {
  if (!isSelective(object)) return true;
  const names = sharers();
  return names.length > 0 && names.every((name) => isMeantFor(object, name));
}

export interface GitSources {
  readonly configMaps: readonly Manifest<ConfigMap>[];
  readonly secrets: readonly Manifest<Secret>[];
  /** The workspaces whose pods mount the shared files. Asked only if an input is selective. */
  readonly sharers: () => readonly string[];
}

/** Whether these inputs call for a pair of their own: some are not for all, or the shared pair holds such a one. */
function needsOwnFiles(inputs: readonly Manifest[], sources: GitSources): boolean {
  const selective = gitInputs(sources, isSelective).inputs;
  return inputs.some(isSelective) || (inputs.length > 0 && selective.some((it) => isForAll(it, sources)));
}

/** The credentials that are meant for a workspace, but that the shared files may not hold. */
export function unsharedCredentials(workspace: string, sources: GitSources): string[] {
  return labelled(sources.secrets, Label.gitCredential)
    .filter((secret) => isMeantFor(secret, workspace) && !isForAll(secret, sources))
    .map(nameOf);
}

/** What the namespace's merged files, or one workspace's, may still hold. Unlike a start, it passes over broken inputs. */
export function gitFilesLeft(
  workspace: string | undefined,
  sources: GitSources,
): { isNeeded: boolean; credentials: string; gitconfig: string | undefined } {
  const group = gitInputs(sources, (object) =>
    workspace === undefined ? isForAll(object, sources) : isMeantFor(object, workspace),
  );
  const usable = group.credentials.filter(({ data }) => data?.credentials !== undefined);
  const isNeeded = workspace === undefined ? group.inputs.length > 0 : needsOwnFiles(group.inputs, sources);
  return {
    isNeeded,
    credentials: mergedCredentials(usable),
    gitconfig: unlessThrowing(() => mergedGitconfig(group)),
  };
}

/**
 * Merges git credentials, certificates and the base configuration into one Secret and one ConfigMap.
 * They are the namespace's, unless an input is meant for only some workspaces: then this workspace
 * gets a pair of its own, so that workspaces never overwrite each other's credentials.
 */
export function gitSetup(workspace: DevWorkspace, sources: GitSources, runningPod?: PodSpec): GitSetup {
  const mayMount = (volume: string, from: readonly Manifest[]): boolean =>
    !runningPod ||
    !from.every(waitsForStart) ||
    (runningPod.volumes ?? []).some(({ name }) => name === volume);
  const group = gitInputs(sources, (object) => isMeantFor(object, workspace.metadata.name));
  const { credentials, inputs } = group;

  const own = ownNames(idOf(workspace));
  // A running pod is not replaced for a neighbour's sake.
  const needsOwn = runningPod
    ? inputs.some(isSelective) || (inputs.length > 0 && mountsGitFiles(runningPod, own.secret))
    : needsOwnFiles(inputs, sources);
  const names = needsOwn ? own : SHARED;
  if (inputs.length === 0) return { objects: [], automounts: [] };

  const metadata = (name: string, watchLabel: string): Manifest['metadata'] => ({
    name,
    namespace: workspace.metadata.namespace,
    labels: {
      ...generatedLabels(watchLabel, 'git-config-secret'),
      ...(needsOwn && { [Label.id]: idOf(workspace) }),
    },
    ...(needsOwn && { ownerReferences: [controllerReference(workspace)] }),
  });

  return {
    objects: [
      Secret.manifest({
        metadata: metadata(names.secret, Label.watchSecret),
        type: 'Opaque',
        data: { credentials: mergedCredentials(credentials) },
      }),
      ConfigMap.manifest({
        metadata: metadata(names.configMap, Label.watchConfigMap),
        data: { gitconfig: mergedGitconfig(group) },
      }),
    ],
    automounts: gitMounts(names).filter(({ volume }) =>
      volume?.secret
        ? mayMount(SHARED.secret, credentials.length > 0 ? credentials : inputs)
        : mayMount(SHARED.configMap, inputs),
    ),
  };
}

/** The volumes have the shared names, whichever pair they hold. */
function gitMounts({ secret: secretName, configMap: name }: typeof SHARED): Automount[] {
  return [
    {
      source: `secret '${secretName}'`,
      volume: { name: SHARED.secret, secret: { secretName, defaultMode: DEFAULT_MODE } },
      mounts: [{ name: SHARED.secret, mountPath: '/.git-credentials/', readOnly: true }],
    },
    {
      source: `configmap '${name}'`,
      volume: { name: SHARED.configMap, configMap: { name, defaultMode: DEFAULT_MODE } },
      mounts: [{ name: SHARED.configMap, mountPath: GITCONFIG_PATH, subPath: 'gitconfig', readOnly: true }],
    },
  ];
}

function baseKeyOf(object: DataObject): string | undefined {
  if (annotationOf(object, Annotation.mountAs) !== 'subpath') return undefined;
  return keysOf(object).find((key) => posix.join(mountPathOf(object), key) === GITCONFIG_PATH);
}

function requiredText(object: DataObject, key: string): string {
  const encoded = stringAt(object, object.kind === 'Secret' ? 'data' : 'binaryData', key);
  const text = encoded === undefined ? object.data?.[key] : Buffer.from(encoded, 'base64').toString();
  if (text === undefined)
    throw new Error(`could not find key ${key} in ${object.kind.toLowerCase()} ${nameOf(object)}`);
  return text;
}

function baseConfiguration(bases: readonly DataObject[]): string[] {
  if (bases.length > 1)
    throw new Error(
      `more than one automounted object provides ${GITCONFIG_PATH}: ${bases.map(nameOf).join(', ')}`,
    );
  return bases.map((base) => requiredText(base, 'gitconfig'));
}

function certificateSections(certificates: readonly Manifest<ConfigMap>[]): string[] {
  const hostless = certificates.filter(({ data }) => !data?.host?.trim());
  if (hostless.length > 1)
    throw new Error(
      `multiple git tls credentials do not have host specified: ${hostless.map(nameOf).join(', ')}`,
    );
  return certificates.map((configMap) => {
    requiredText(configMap, 'certificate');
    const quoted = (text: string): string => {
      if (/[\n\r\0]/.test(text))
        throw new Error(`the host and mount path of configmap ${nameOf(configMap)} must each be one line`);
      return `"${text.replace(/["\\]/g, '\\$&')}"`;
    };
    const host = configMap.data?.host?.trim();
    return `[http${host ? ` ${quoted(host)}` : ''}]\n    sslCAInfo = ${quoted(posix.join(mountPathOf(configMap), 'certificate'))}\n`;
  });
}
