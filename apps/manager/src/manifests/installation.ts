import { DEFAULT_MANAGER_ACCOUNT, OPERATOR_IDENTITY } from '@evenkeel/devworkspace-api/internal';
import { type Manifest, manifestsFor } from '@evenkeel/runtime';
import { crdsOf } from '../controllers/catalog';
import type { Flags } from '../settings/flags';
import { resolveSettings, type Settings } from '../settings/settings';
import { DEFAULT_IMAGE } from '../controllers/images';
import { type ImageFlags, podArguments, podConfig } from './pod-settings';
import { userRoles } from '../controllers/user-roles';

export interface InstallationFlags extends Flags, Partial<ImageFlags> {
  readonly replicas?: number;
}

/** As the pod will see them: with a pod's defaults, and with none of this shell's variables. */
export function podSettings(flags: Flags): Settings {
  const { namespace, config } = resolveSettings(flags, {});
  return resolveSettings({ ...flags, leaderElect: config.leaderElect ?? true }, {}, namespace);
}

/** Every object of an installation. `evenkeel manifests` prints it, and the chart is made from it. */
export function installationFor(flags: InstallationFlags, deploymentName?: string): Manifest[] {
  const { image = DEFAULT_IMAGE, imagePullSecrets, replicas } = flags;
  const settings = podSettings(flags);
  const { controllers, namespace, watchNamespaces, leaderElection, health, metrics } = settings;
  if (metrics?.files)
    throw new Error('the Deployment mounts no certificate; leave --metrics-cert-file out, and patch it in');
  const account = settings.managerAccount;
  const takesOver = account === OPERATOR_IDENTITY.serviceAccountName;
  const name = deploymentName ?? (takesOver ? DEFAULT_MANAGER_ACCOUNT : account);
  const runs = (wanted: string): boolean => controllers.some((entry) => entry.name === wanted);
  const objects = manifestsFor(
    controllers.map((entry) => entry.create(settings)),
    {
      ...{ name, namespace, image, imagePullSecrets, replicas, watchNamespaces, leaderElection, health },
      ...(takesOver ? OPERATOR_IDENTITY : { serviceAccountName: account }),
      metrics: metrics && { address: metrics.address, authorize: metrics.secure },
      crds: crdsOf(controllers),
      args: podArguments(settings),
      // In the pod's template, so that a change rolls the pods and a rollback brings the old settings back.
      env: {
        EVENKEEL_CONFIG: JSON.stringify(podConfig(settings, { ...flags, image })),
        ...(runs('installer') && { RELATED_IMAGE_devworkspace_controller: image }),
      },
    },
  );

  return [...objects, ...(runs('workspace') ? userRoles(`${account}:${namespace}`) : [])];
}
