import type { Options } from '../options/options';
import type { Settings } from '../settings/settings';
import { projectCloneImageOf } from '../controllers/images';

export interface ImageFlags {
  readonly image: string;
  readonly projectCloneImage?: string;
  readonly imagePullSecrets?: string[];
}

/** The keys of the config file that the pod gets as arguments instead. */
export const ARGUMENT_KEYS = [
  'controllers',
  'namespace',
  'managerAccount',
  'watchNamespaces',
  'leaderElect',
  'leaderElectionId',
  'shards',
];

/** What decides the pod's rights is in plain sight. */
export function podArguments(settings: Settings): string[] {
  const { controllers, namespace, managerAccount, watchNamespaces, leaderElection } = settings;
  return [
    'run',
    `--controllers=${controllers.map(({ name }) => name).join(',')}`,
    `--namespace=${namespace}`,
    `--manager-account=${managerAccount}`,
    ...(leaderElection ? ['--leader-elect', `--leader-election-id=${leaderElection.name}`] : []),
    ...(leaderElection?.shards ? [`--shards=${leaderElection.shards}`] : []),
    ...(watchNamespaces ? [`--watch-namespaces=${watchNamespaces.join(',')}`] : []),
  ];
}

/** The rest of the settings, with the helper images filled in. */
export function podConfig({ given, config, controllers }: Settings, flags: ImageFlags): object {
  const { image, imagePullSecrets, projectCloneImage } = flags;
  const has = (name: string): boolean => controllers.some((entry) => entry.name === name);
  // Without `workspace`, the installer hands these images to the manager that it deploys.
  const runs = (name: string): boolean => has(name) || (has('installer') && !has('workspace'));
  const images = (): NonNullable<Options['workspace']>['images'] => {
    const named = config.workspace?.images;
    const projectClone = projectCloneImage ?? named?.projectClone ?? projectCloneImageOf(image);
    return { projectClone, cleanupJob: named?.cleanupJob ?? projectClone };
  };
  return {
    ...Object.fromEntries(Object.entries(given).filter(([key]) => !ARGUMENT_KEYS.includes(key))),
    ...(runs('webhook-config') && { webhookConfig: { image, imagePullSecrets, ...config.webhookConfig } }),
    ...(runs('workspace') && { workspace: { ...config.workspace, images: images() } }),
  };
}
