import { Annotation, Label } from '@evenkeel/devworkspace-api';
import { type Deployment, isList, isRecord, jsonHash, type Manifest, stringAt } from '@evenkeel/runtime';
import { isDeeperThan, tryParseJson } from '@evenkeel/runtime/internal';
import { configMaps, namespaces } from '../cluster/views';
import type { Pass } from '../workspace/scope';
import { labelledPullSecrets } from '../access/pull-secrets';
import { findRouting } from './routing';

/** On the Deployment, which the workspace can read but not write. Stopping removes it. */
export const RUN_ANNOTATION = 'evenkeel.dev/run';

/** What a workspace was started from. While it still holds, the pod is left alone and no import is resolved. */
export interface Run extends Fingerprints {
  readonly automounts: string;
  readonly scc?: string;
  readonly hasComponents: boolean;
  readonly warnings: readonly string[];
}

/** Hashes. They outlive the process, so what goes into `spec` must never change between versions. */
export interface Fingerprints {
  readonly spec: string;
  /** What would change the pod at the next start. */
  readonly settings: string;
  /** The next two tell when an object needs repair. Each is undefined while its object is missing. */
  readonly routing?: string;
  readonly metadata?: string;
}

/** JSON.stringify has the stack for more, and no devfile that starts has as many. */
const HASHABLE_LEVELS = 500;
const INLINES_SECRET = /kind\W{1,8}Secret\b/;
const USER_INFO = /(?<=^|\/\/)[^/]*@/;

/** The fingerprints of the workspace and its surroundings as they are now. */
export function fingerprints(pass: Pass): Fingerprints {
  const { cache, config, workspace } = pass;
  const { httpProxy, httpsProxy } = config.routing.proxyConfig ?? {};
  const proxyConfig = config.routing.proxyConfig && {
    ...config.routing.proxyConfig,
    httpProxy: httpProxy?.replace(USER_INFO, ''),
    httpsProxy: httpsProxy?.replace(USER_INFO, ''),
  };
  const all = hashes(pass, { ...config.routing, proxyConfig });
  // A hash of a Secret's data would let whoever reads metadata test guesses, so a version stands in for it.
  const metadata = cache.get(configMaps, pass.named(`${pass.id}-metadata`));
  const hidesSpec = all.spec === '' || INLINES_SECRET.test(JSON.stringify(workspace.spec ?? {}));
  const hidesMetadata = Object.values(metadata?.data ?? {}).some((text) => INLINES_SECRET.test(text));
  return {
    ...all,
    ...(hidesSpec && { spec: `generation ${workspace.metadata.generation ?? 0}` }),
    ...(hidesMetadata && {
      metadata: jsonHash([metadata?.metadata.resourceVersion, findRouting(pass)?.status?.exposedEndpoints]),
    }),
  };
}

/**
 * The Deployment's record in today's terms: the first release hashed passwords along with the rest.
 * A proxy's password is compared with the pod's own instead.
 */
export function currentRun(pass: Pass, deployment: Deployment): Run | undefined {
  const run = readRun(deployment);
  if (!run) return undefined;
  const [now, whole] = [fingerprints(pass), hashes(pass, pass.config.routing)];
  const read = <K extends keyof Fingerprints>(key: K): Fingerprints[K] =>
    run[key] === whole[key] ? now[key] : run[key];
  const { httpProxy, httpsProxy } = pass.config.routing.proxyConfig ?? {};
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

function hashes(pass: Pass, routingSettings: Pass['config']['routing']): Fingerprints {
  const { cache, config, workspace } = pass;
  const routing = findRouting(pass);
  const metadata = cache.get(configMaps, pass.named(`${pass.id}-metadata`));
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
      cache.get(namespaces, { name: pass.namespace })?.metadata.annotations ?? {},
      labelledPullSecrets(pass),
      routing?.status?.podAdditions,
      workspace.metadata.labels?.[Label.creator],
      pass.annotation(Annotation.debugStart),
      pass.annotation(Annotation.restrictedAccess),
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

const MAX_WARNINGS = 20;
const MAX_WARNING_LENGTH = 2048;

export function runAnnotation(run: Run): Record<string, string> {
  const warnings = run.warnings.slice(0, MAX_WARNINGS).map((text) => text.slice(0, MAX_WARNING_LENGTH));
  return { [RUN_ANNOTATION]: JSON.stringify({ ...run, warnings }) };
}

export function readRun(deployment: Manifest<Deployment> | undefined): Run | undefined {
  const run = tryParseJson(deployment?.metadata.annotations?.[RUN_ANNOTATION] ?? '');
  if (!isRecord(run)) return undefined;
  return {
    spec: stringAt(run, 'spec') ?? '',
    settings: stringAt(run, 'settings') ?? '',
    routing: stringAt(run, 'routing'),
    metadata: stringAt(run, 'metadata'),
    automounts: stringAt(run, 'automounts') ?? '',
    scc: stringAt(run, 'scc'),
    hasComponents: run.hasComponents === true,
    warnings: isList(run.warnings) ? run.warnings.filter((text) => typeof text === 'string') : [],
  };
}
