import { cheController } from '@evenkeel/che-controller';
import { CheClusterV1 } from '@evenkeel/installer-controller';
import { cheDemo } from './che-demo';
import type { CatalogEntry } from './entry';

export const che: CatalogEntry = {
  name: 'che',
  create: ({ namespace, env, config }) =>
    cheController({
      namespace,
      flavor: [env.CHE_FLAVOR].find(Boolean),
      secureEndpoints: config.workspace?.secureEndpoints,
      publishSecureEndpoints: config.publishSecureEndpoints,
    }),
  // The routing's CRD belongs to whichever operator runs the workspaces.
  crds: () => [CheClusterV1.crd()],
  demo: cheDemo,
};
