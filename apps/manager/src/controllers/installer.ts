import {
  CheClusterV1,
  installerController,
  type InstallerOptions,
  readTemplates,
} from '@evenkeel/installer-controller';
import type { CatalogEntry, Wiring } from './entry';
import { defaultBundle } from './installer-bundle';
import { installerDemo } from './installer-demo';
import { webhookConfig } from './webhook-config';
import { workspace } from './workspace';

const IMAGE_VARIABLE = 'RELATED_IMAGE_devworkspace_controller';
/** Where Kubernetes names an architecture differently from Node. */
const ARCHITECTURES: Readonly<Record<string, string>> = { x64: 'amd64', ppc64: 'ppc64le' };

/** The variable for this architecture outranks the plain one. */
export function defaultImageOf(env: Wiring['env'], architecture: string = process.arch): string | undefined {
  const names = [`${IMAGE_VARIABLE}_${ARCHITECTURES[architecture] ?? architecture}`, IMAGE_VARIABLE];
  const name = names.find((one) => env[one] !== undefined);
  if (name !== undefined && !env[name]) throw new Error(`${name} is empty; name an image in it, or unset it`);
  return name && env[name];
}

function optionsOf(wiring: Wiring): InstallerOptions {
  const { namespace, config, env, controllers = [] } = wiring;
  const { installerTemplates, installerAdopt: adopt } = config;
  const servesWorkspaces = controllers.includes(workspace);
  if (servesWorkspaces && installerTemplates !== undefined) {
    throw new Error(
      '--installer-templates installs another DevWorkspace operator, which would fight with the workspace controller; ' +
        'leave workspace and webhook-config out of --controllers',
    );
  }
  if (!servesWorkspaces && controllers.includes(webhookConfig)) {
    throw new Error(
      'the operator that the installer deploys has its own webhook server, which would fight with webhook-config; ' +
        'leave that out of --controllers, or add workspace',
    );
  }
  const common = { adopt, image: defaultImageOf(env) };
  return installerTemplates === undefined
    ? { ...common, namespace, bundle: defaultBundle(wiring, servesWorkspaces, common.image) }
    : { ...common, bundle: readTemplates(installerTemplates) };
}

export const installer: CatalogEntry = {
  name: 'installer',
  create: (wiring) => installerController(optionsOf(wiring)),
  crds: () => [CheClusterV1.crd()],
  demo: installerDemo,
};
