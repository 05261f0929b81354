import { deploymentFor, type Importer, planAutomounts, planPod, resolveWorkspace } from '@evenkeel/devfile';
import { kubernetesComponents, metadataConfigMap } from '@evenkeel/devfile/internal';
import { type DevWorkspace, type EffectiveConfig, Label } from '@evenkeel/devworkspace-api';
import { namespaceSettings } from '@evenkeel/devworkspace-api/internal';
import type { ConfigMap, Manifest, PersistentVolumeClaim, Secret } from '@evenkeel/runtime';
import { idOf, ownAccountName } from '../cluster/identity';
import { createImportFetcher, type ImportOptions } from '../imports/fetcher';
import { routingFor } from '../provisioning/routing';
import { belongingTo } from '../routing/network';
import { PURE_SOLVERS } from '../routing/routing-controller';
import type { RoutingRequest, RoutingSolution, SecureEndpointOptions } from '../routing/solver';

/** What stands in for the cluster. */
export interface PreviewOptions extends SecureEndpointOptions {
  readonly config: EffectiveConfig;
  readonly template: Importer['template'];
  readonly imports?: ImportOptions;
  /** The objects of the workspace's namespace. */
  readonly configMaps?: readonly Manifest<ConfigMap>[];
  readonly secrets?: readonly Manifest<Secret>[];
  readonly claims?: readonly Manifest<PersistentVolumeClaim>[];
}

/** The objects that a workspace would become, less its ServiceAccount and RBAC. It needs no cluster. */
export async function previewWorkspace(
  unnamed: DevWorkspace,
  options: PreviewOptions,
): Promise<{ objects: Manifest[]; warnings: string[] }> {
  const { config, template, configMaps = [] } = options;
  const [id, namespace] = [idOf(unnamed), unnamed.metadata.namespace ?? ''];
  const workspace = { ...unnamed, status: { devworkspaceId: id } };

  const fetcher = createImportFetcher(options.imports);
  const request = { signal: new AbortController().signal, now: 0, proxy: config.managerProxy };
  const devfile = await resolveWorkspace(workspace, config, {
    template,
    fetch: (url) => fetcher.fetch(url, request),
  });
  const automounts = planAutomounts(workspace, options);
  const settings = namespaceSettings(
    configMaps.filter(({ metadata }) => metadata.labels?.[Label.namespacedConfig] === 'true'),
  );
  const pod = planPod(workspace, devfile, { config, automounts, namespaceSettings: settings });

  const routingClass = [workspace.spec?.routingClass].find(Boolean) ?? config.routing.defaultRoutingClass;
  const routing = routingFor({ workspace, id, namespace }, routingClass, devfile.endpoints);
  const stored = { ...routing, metadata: { ...workspace.metadata, ...routing.metadata } };
  const question = routing.spec && { ...options, routing: stored, spec: routing.spec, namespace };
  const answer = question && solve(routingClass, question);
  const { services = [], ingresses = [], routes = [], exposedEndpoints, podAdditions } = answer ?? {};

  const serviceAccountName = config.workspace.serviceAccount.serviceAccountName ?? ownAccountName(id);
  const objects = [
    deploymentFor(workspace, devfile, pod, { config, serviceAccountName, routing: podAdditions }),
    pod.claim,
    routing,
    ...[...services, ...ingresses, ...routes].map((object) => question && belongingTo(question, object)),
    metadataConfigMap(workspace, devfile, exposedEndpoints),
    ...automounts.objects,
    ...kubernetesComponents(workspace, devfile.template).map(({ object }) => object),
  ];
  const unanswered = answer
    ? []
    : [`routing class ${routingClass} is not built in on ${config.platform}, so its objects are not shown`];
  return {
    objects: objects.filter((object) => object !== undefined),
    warnings: [...config.problems, ...devfile.warnings, ...unanswered, ...[answer?.warning ?? []].flat()],
  };
}

function solve(routingClass: string, request: RoutingRequest): RoutingSolution | undefined {
  const solver = new Map(Object.entries(PURE_SOLVERS)).get(routingClass);
  return solver?.openShiftOnly && request.config.platform !== 'openshift'
    ? undefined
    : solver?.solve(request);
}
