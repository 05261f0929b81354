import { Annotation, Label } from '@evenkeel/devworkspace-api';
import { type Deployment, jsonHash } from '@evenkeel/runtime';
import { isDeeperThan } from '@evenkeel/runtime/internal';
import { labelledPullSecrets } from '../access/pull-secrets';
import { configMaps, namespaces } from '../cluster/views';
import type { Reconcile } from '../workspace/reconcile';
import { type Fingerprints, readRun, type Run } from '../workspace/run';
import { findRouting } from './routing';

/** JSON.stringify has the stack for more, and no devfile that starts has as many. */
const HASHABLE_LEVELS = 500;
const INLINES_SECRET = /kind\W{1,8}Secret\b/;
const USER_INFO = /(?<=^|\/\/)[^/]*@/;

/** The fingerprints of the workspace and its surroundings as they are now. */
export function fingerprints(reconcile: Reconcile): Fingerprints {
  const { cache, config, workspace } = reconcile;
  const { httpProxy, httpsProxy } = config.routing.proxyConfig ?? {};
  const proxyConfig = config.routing.proxyConfig && {
    ...config.routing.proxyConfig,
    httpProxy: httpProxy?.replace(USER_INFO, ''),
    httpsProxy: httpsProxy?.replace(USER_INFO, ''),
  };
  const all = hashes(reconcile, { ...config.routing, proxyConfig });
  // A hash of a Secret's data would let whoever reads metadata test guesses, so a version stands in for it.
  const metadata = cache.get(configMaps, reconcile.named(`${reconcile.id}-metadata`));
  const hidesSpec = all.spec === '' || INLINES_SECRET.test(JSON.stringify(workspace.spec ?? {}));
  const hidesMetadata = Object.values(metadata?.data ?? {}).some((text) => INLINES_SECRET.test(text));
  return {
    ...all,
    ...(hidesSpec && { spec: `generation ${workspace.metadata.generation ?? 0}` }),
    ...(hidesMetadata && {
      metadata: jsonHash([
        metadata?.metadata.resourceVersion,
        findRouting(reconcile)?.status?.exposedEndpoints,
      ]),
    }),
  };
}

/**
 * The Deployment's record in today's terms: the first release hashed passwords along with the rest.
 * A proxy's password is compared with the pod's own instead.
 */
export function currentRun(reconcile: Reconcile, deployment: Deployment): Run | undefined {
  const run = readRun(deployment);
  if (!run) return undefined;
  const [now, whole] = [fingerprints(reconcile), hashes(reconcile, reconcile.config.routing)];
  const read = <K extends keyof Fingerprints>(key: K): Fingerprints[K] =>
    run[key] === whole[key] ? now[key] : run[key];
  const { httpProxy, httpsProxy } = reconcile.config.routing.proxyConfig ?? {};
  const settings = read('settings');
  const logins = (deployment.spec?.template.spec?.containers ?? []).flatMap(({ env = [] }) =>
    env.flatMap(({ name, value = '' }) =>
      /^https?_proxy$/i.test(name) && USER_INFO.test(value) ? value : [],
    ),
  );
  const isRotated =
    [httpProxy, httpsProxy].some((url) => url && USER_INFO.test(url)) &&
    logins.length > 0 &&
    !logins.some((url) => url === httpProxy || url === httpsProxy);
  const isOutdated = isRotated || (logins.length > 0 && settings !== now.settings);
  return {
    ...run,
    spec: read('spec'),
    metadata: read('metadata'),
    settings: isOutdated ? 'outdated' : settings,
  };
}

function hashes(reconcile: Reconcile, routingSettings: Reconcile['config']['routing']): Fingerprints {
  const { cache, config, workspace } = reconcile;
  const routing = findRouting(reconcile);
  const metadata = cache.get(configMaps, reconcile.named(`${reconcile.id}-metadata`));
  return {
    spec: isDeeperThan(workspace.spec, HASHABLE_LEVELS)
      ? ''
      : jsonHash({ ...workspace.spec, started: undefined }),
    settings: jsonHash([
      Object.fromEntries(
        Object.entries(config.workspace).filter(([field]) => !FOLLOWED_LIVE.includes(field)),
      ),
      routingSettings,
      config.enableExperimentalFeatures,
      cache.get(namespaces, { name: reconcile.namespace })?.metadata.annotations ?? {},
      labelledPullSecrets(reconcile),
      routing?.status?.podAdditions,
      workspace.metadata.labels?.[Label.creator],
      reconcile.annotation(Annotation.debugStart),
      reconcile.annotation(Annotation.restrictedAccess),
    ]),
    routing: routing && jsonHash(routing.spec),
    metadata: metadata && jsonHash([metadata.data, routing?.status?.exposedEndpoints]),
  };
}

/** Settings that need no restart, or that an existing workspace never picks up. */
const FOLLOWED_LIVE = [
  ...['progressTimeout', 'ignoredUnrecoverableEvents', 'cleanupOnStop', 'cleanupCronJob', 'backupCronJob'],
  ...['storageClassName', 'storageAccessMode', 'defaultStorageSize'],
];
