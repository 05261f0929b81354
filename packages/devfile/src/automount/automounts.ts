import { type DevWorkspace, Label } from '@evenkeel/devworkspace-api';
import {
  type ConfigMap,
  jsonHash,
  type Manifest,
  type PersistentVolumeClaim,
  type PodSpec,
  type Secret,
  stringAt,
} from '@evenkeel/runtime';
import { step } from '../failure';
import { groupBy } from '../lists';
import { GITCONFIG_PATH, gitSetup } from './git';
import { type Automount, type DataObject, mountClaim, mountData } from './mounts';
import { projectSharedDirectories } from './projection';
import { isMeantFor, labelled, nameOf, waitsForStart } from './selection';
import { askpassConfigMap, hasSshPassphrase } from './ssh';

export const AUTOMOUNT_FAILED = 'Failed to process automount resources';

/** The objects of the workspace's namespace. Those without the right labels are passed over. */
export interface AutomountInputs {
  readonly configMaps?: readonly Manifest<ConfigMap>[];
  readonly secrets?: readonly Manifest<Secret>[];
  readonly claims?: readonly Manifest<PersistentVolumeClaim>[];
  /** The pod of a Running workspace. Objects marked mount-on-start that it lacks are left out. */
  readonly runningPod?: PodSpec;
  /** Names the workspaces whose pods mount the namespace's merged git files. Default: none. */
  readonly sharers?: () => readonly string[];
}

/** What a namespace's labelled objects add to a workspace's pod, and the objects that this needs. */
export interface Automounts {
  /** Changes only when the pod would; new content of a mounted key does not count. */
  readonly hash: string;
  /** The askpass script and the merged git files, to apply. */
  readonly objects: readonly DataObject[];
  readonly entries: readonly Automount[];
  readonly hasSshPassphrase: boolean;
}

/** What the labelled objects of a namespace add to a workspace. It needs no devfile. */
export function planAutomounts(workspace: DevWorkspace, inputs: AutomountInputs = {}): Automounts {
  return step(AUTOMOUNT_FAILED, 'InfrastructureFailure', () => {
    const { configMaps = [], secrets = [], claims = [], runningPod, sharers = () => [] } = inputs;
    const mounted = <T extends Manifest>(objects: readonly T[]): T[] =>
      labelled(objects, Label.mount).filter(
        (object) =>
          isMeantFor(object, workspace.metadata.name) &&
          (!runningPod || !waitsForStart(object) || uses(runningPod, object)),
      );

    const git = gitSetup(workspace, { configMaps, secrets, sharers }, runningPod);
    const data = [...mounted(configMaps), ...mounted(secrets)].map(mountData).map(withoutBaseGitconfig);
    const entries = [
      ...git.automounts,
      ...projectSharedDirectories(data),
      ...mounted(claims).map(mountClaim),
    ].filter(({ volume, envFrom }) => volume ?? envFrom);
    checkPaths(entries);
    return {
      hash: jsonHash(entries.map(({ volume, mounts, envFrom }) => ({ volume, mounts, envFrom }))),
      objects: [askpassConfigMap(workspace.metadata.namespace), ...git.objects],

      entries,
      hasSshPassphrase: hasSshPassphrase(secrets),
    };
  });
}

/** Where a volume, a projected source or an `envFrom` names an object of each kind. */
const REFERENCES: Readonly<Record<string, readonly string[]>> = {
  ConfigMap: ['configMap.name', 'configMapRef.name'],
  Secret: ['secret.secretName', 'secret.name', 'secretRef.name'],
  PersistentVolumeClaim: ['persistentVolumeClaim.claimName'],
};

function uses({ volumes = [], containers }: PodSpec, object: Manifest): boolean {
  const name = nameOf(object);
  const all = [
    ...volumes,
    ...volumes.flatMap(({ projected }) => projected?.sources ?? []),
    ...containers.flatMap(({ envFrom = [] }) => envFrom),
  ];
  return (REFERENCES[object.kind] ?? []).some((path) =>
    all.some((it) => stringAt(it, ...path.split('.')) === name),
  );
}

/** That file is merged into the generated one instead. */
function withoutBaseGitconfig(automount: Automount): Automount {
  return {
    ...automount,
    mounts: automount.mounts.filter(({ mountPath, subPath }) => !subPath || mountPath !== GITCONFIG_PATH),
  };
}

function checkPaths(entries: readonly Automount[]): void {
  const paths = entries.flatMap(({ source, mounts }) =>
    mounts.map(({ mountPath }) => ({ source, mountPath })),
  );
  for (const [first, second] of groupBy(paths, ({ mountPath }) => mountPath).values()) {
    if (second)
      throw new Error(
        `auto-mounted volumes from ${first.source} and ${second.source} have the same mount path`,
      );
  }
}
