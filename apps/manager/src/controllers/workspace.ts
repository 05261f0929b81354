import { devWorkspaceCrds } from '@evenkeel/devworkspace-api';
import { proxySettingsIn, systemAuthorities } from '@evenkeel/runtime/internal';
import {
  type ImportOptions,
  workspaceController,
  type WorkspaceControllerOptions,
} from '@evenkeel/workspace-controller';
import type { CatalogEntry, Wiring } from './entry';
import { workspaceDemo } from './workspace-demo';

function workersOf(value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  if (/^[1-9]\d{0,3}$/.test(value)) return Number(value);
  throw new Error(`MAX_CONCURRENT_RECONCILES must be a number from 1 to 9999, not "${value}"`);
}

/** Imports leave this process as any other program's requests would. */
export function importsFrom(env: Wiring['env']): ImportOptions {
  return { proxy: proxySettingsIn(env), authorities: () => systemAuthorities(env) };
}

/** The config file over the DevWorkspace Operator's variables, of which an empty one counts as unset. */
export function workspaceOptions({
  namespace,
  config,
  env,
  isSimulated,
}: Wiring): WorkspaceControllerOptions {
  const read = (name: string): string | undefined => env[name] || undefined;
  return {
    namespace,
    trustWorkspaceAuthors: config.trustWorkspaceAuthors,
    publishSecureEndpoints: config.publishSecureEndpoints,
    workers: workersOf(read('MAX_CONCURRENT_RECONCILES')),
    kubernetesServiceHost: read('KUBERNETES_SERVICE_HOST'),
    legacyConfigMap: {
      name: read('CONTROLLER_CONFIG_MAP_NAME'),
      namespace: read('CONTROLLER_CONFIG_MAP_NAMESPACE'),
    },
    ...config.workspace,
    imports: { ...importsFrom(env), ...config.workspace?.imports },
    images: {
      projectClone: read('RELATED_IMAGE_project_clone'),
      cleanupJob: read('RELATED_IMAGE_pvc_cleanup_job'),
      ...config.workspace?.images,
    },
    ...(isSimulated && { probe: () => Promise.resolve(200) }),
  };
}

export const workspace: CatalogEntry = {
  name: 'workspace',
  create: (wiring) => workspaceController(workspaceOptions(wiring)),
  crds: devWorkspaceCrds,
  demo: workspaceDemo,
};
