import { DEFAULT_MANAGER_ACCOUNT, OPERATOR_IDENTITY } from '@evenkeel/devworkspace-api/internal';
import { type Flags, type InstallationFlags, installationOf } from '@evenkeel/operator/internal';
import type { Manifest } from '@evenkeel/runtime';
import { USER_RESOURCES } from '../controllers/user-roles';
import { operator } from '../settings/operator';
import { resolveSettings, type Settings } from '../settings/settings';
import { type ImageFlags, podArguments, podConfig } from './pod-settings';

/** As the pod will see them: with a pod's defaults, and with none of this shell's variables. */
export function podSettings(flags: Flags): Settings {
  const { namespace, given } = resolveSettings(flags, {});
  return resolveSettings({ ...flags, leaderElect: given.leaderElect ?? true }, {}, namespace);
}

/** Every object of an installation. `evenkeel manifests` prints it, and the chart is made from it. */
export function installationFor(flags: InstallationFlags & ImageFlags, deploymentName?: string): Manifest[] {
  const { image, imagePullSecrets, replicas } = flags;
  const settings = podSettings(flags);
  const account = settings.managerAccount;
  const takesOver = account === OPERATOR_IDENTITY.serviceAccountName;
  const name = deploymentName ?? (takesOver ? DEFAULT_MANAGER_ACCOUNT : account);
  const runs = (wanted: string): boolean => settings.controllers.some((entry) => entry.name === wanted);
  return installationOf(operator, settings, {
    ...{ name, image, imagePullSecrets, replicas, createNamespace: true },
    ...(takesOver ? OPERATOR_IDENTITY : { serviceAccountName: account }),
    userResources: runs('workspace') ? USER_RESOURCES : [],
    args: podArguments(settings),
    env: {
      [operator.configVariable]: JSON.stringify(podConfig(settings, flags)),
      ...(runs('installer') && { RELATED_IMAGE_devworkspace_controller: image }),
    },
  });
}
