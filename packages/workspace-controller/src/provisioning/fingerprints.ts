import { Annotation, Label } from '@evenkeel/devworkspace-api';
import { type Deployment, jsonHash } from '@evenkeel/runtime';
import { isDeeperThan } from '@evenkeel/runtime/internal';
import { labelledPullSecrets } from '../access/pull-secrets';
import type { Reconcile } from '../workspace/reconcile';
import { type Fingerprints, readRun, type Run } from '../workspace/run';

/** JSON.stringify has the stack for more, and no devfile that starts has as many. */
const HASHABLE_LEVELS = 500;
const INLINES_SECRET = /kind\W{1,8}Secret\b/;
const USER_INFO = /(?<=^|\/\/)[^/]*@/;

// A hash of a secret would let whoever reads metadata test guesses, so a version stands in for it or it is left out.
// `isPlain` gives the first release's hash, which covered secrets too.

export function specHash({ workspace: { spec, metadata } }: Reconcile, isPlain = false): string {
  const isHidden =
    isDeeperThan(spec, HASHABLE_LEVELS) || (!isPlain && INLINES_SECRET.test(JSON.stringify(spec ?? {})));
  return isHidden ? `generation ${metadata.generation ?? 0}` : jsonHash({ ...spec, started: undefined });
}

export function settingsHash(reconcile: Reconcile, isPlain = false): string {
  const { config, workspace } = reconcile;
  const proxy = config.routing.proxyConfig;
  const [httpProxy, httpsProxy] = [proxy?.httpProxy, proxy?.httpsProxy].map((it) =>
    it?.replace(USER_INFO, ''),
  );
  return jsonHash([
    Object.fromEntries(Object.entries(config.workspace).filter(([field]) => !FOLLOWED_LIVE.includes(field))),
    isPlain || !proxy
      ? config.routing
      : { ...config.routing, proxyConfig: { ...proxy, httpProxy, httpsProxy } },
    config.enableExperimentalFeatures,
    reconcile.namespaceObject()?.metadata.annotations ?? {},
    labelledPullSecrets(reconcile),
    reconcile.routing()?.status?.podAdditions,
    workspace.metadata.labels?.[Label.creator],
    reconcile.annotation(Annotation.debugStart),
    reconcile.annotation(Annotation.restrictedAccess),
  ]);
}

export function routingHash(reconcile: Reconcile): string | undefined {
  const routing = reconcile.routing();
  return routing && jsonHash(routing.spec);
}

export function metadataHash(reconcile: Reconcile, isPlain = false): string | undefined {
  const { data, metadata } = reconcile.metadataConfigMap() ?? {};
  const isHidden = !isPlain && Object.values(data ?? {}).some((text) => INLINES_SECRET.test(text));
  const urls = reconcile.routing()?.status?.exposedEndpoints;
  return metadata && jsonHash([isHidden ? metadata.resourceVersion : data, urls]);
}

export function fingerprints(reconcile: Reconcile): Fingerprints {
  const [routing, metadata] = [routingHash(reconcile), metadataHash(reconcile)];
  return { spec: specHash(reconcile), settings: settingsHash(reconcile), routing, metadata };
}

/** The Deployment's record in today's terms. A proxy's password is compared with the pod's own. */
export function currentRun(reconcile: Reconcile, deployment: Deployment): Run | undefined {
  const run = readRun(deployment);
  if (!run) return undefined;
  const read = <T>(stored: T, hash: (reconcile: Reconcile, isPlain?: boolean) => T): T =>
    stored === hash(reconcile, true) ? hash(reconcile) : stored;
  const { httpProxy, httpsProxy } = reconcile.config.routing.proxyConfig ?? {};
  const settings = reconcile.config.routing.proxyConfig ? read(run.settings, settingsHash) : run.settings;
  const logins = (deployment.spec?.template.spec?.containers ?? [])
    .flatMap(({ env = [] }) => env)
    .flatMap(({ name, value = '' }) => (/^https?_proxy$/i.test(name) && USER_INFO.test(value) ? value : []));
  const isRotated =
    [httpProxy, httpsProxy].some((url) => url && USER_INFO.test(url)) &&
    !logins.some((url) => url === httpProxy || url === httpsProxy);
  const isOutdated = logins.length > 0 && (isRotated || settings !== settingsHash(reconcile));
  const [spec, metadata] = [read(run.spec, specHash), read(run.metadata, metadataHash)];
  return { ...run, spec, metadata, settings: isOutdated ? 'outdated' : settings };
}

/** Settings that need no restart, or that an existing workspace never picks up. */
const FOLLOWED_LIVE = [
  ...['progressTimeout', 'ignoredUnrecoverableEvents', 'cleanupOnStop', 'cleanupCronJob', 'backupCronJob'],
  ...['storageClassName', 'storageAccessMode', 'defaultStorageSize'],
];
