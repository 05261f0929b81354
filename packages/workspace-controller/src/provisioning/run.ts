import { Annotation, Label } from '@evenkeel/devworkspace-api';
import { type Deployment, isList, isRecord, jsonHash, type Manifest, stringAt } from '@evenkeel/runtime';
import { tryParseJson } from '@evenkeel/runtime/internal';
import { configMaps, namespaces } from '../cluster/views';
import type { Pass } from '../lifecycle/pass';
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

/** The fingerprints of the workspace and its surroundings as they are now. */
export function fingerprints(pass: Pass): Fingerprints {
  const { cache, config, workspace } = pass;
  const routing = findRouting(pass);
  const metadata = cache.get(configMaps, pass.named(`${pass.id}-metadata`));
  return {
    spec: jsonHash({ ...workspace.spec, started: undefined }),
    settings: jsonHash([
      Object.fromEntries(
        Object.entries(config.workspace).filter(([field]) => !FOLLOWED_LIVE.includes(field)),
      ),
      config.routing,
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
