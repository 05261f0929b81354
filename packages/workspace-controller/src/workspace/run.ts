import { type Deployment, isList, isRecord, type Manifest, stringAt } from '@evenkeel/runtime';
import { tryParseJson } from '@evenkeel/runtime/internal';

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
