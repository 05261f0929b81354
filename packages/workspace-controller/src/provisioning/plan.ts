import { DevfileError } from '@evenkeel/devfile';
import { FetchFailure } from '../imports/resolve';
import { Failure, Waiting } from '../status/outcome';
import { StorageRefusal } from '../storage/place';

export const RETRY_MS = 60_000;

/** A Deployment that has a record of its run, compared with the workspace as it is now. */
export interface Standing {
  readonly isSameSpec: boolean;
  readonly isEphemeral: boolean;
  /** Asked only before the workspace has run, when a corrected setting may be what lets it start. */
  readonly isOutdated: () => boolean;
}

/** To make the pod anew, to follow an edit, to replace it only for new automounts, or to keep it whatever they are. */
export type Plan = 'launch' | 'update' | 'maintain' | 'keep';

/** Once a workspace has run, only its spec or its automounts replace the pod: nobody loses a running editor. */
export function planFor(hasRun: boolean, standing: Standing): Plan {
  if (!hasRun && standing.isOutdated()) return 'launch';
  if (!standing.isSameSpec) return 'update';
  return hasRun && standing.isEphemeral ? 'keep' : 'maintain';
}

/** Whether a workspace that has run goes on as it was started. Only a bad spec may fail it. */
export function isSurvivable(error: unknown, plan: Plan): error is Error {
  if (plan === 'update') return error instanceof FetchFailure || error instanceof StorageRefusal;
  return error instanceof Failure || error instanceof DevfileError;
}

/** A workspace that has run waits out the outage of another class's routing controller, however long. */
export function awaitingRouting(error: unknown, plan: Plan): unknown {
  if (plan === 'update' || !(error instanceof Waiting) || error.step !== 'RoutingReady') return error;
  return new Waiting(error.step, error.message, { ...error.details, isOpenEnded: true });
}

/** With no Deployment to record its run it needs its imports again, and waits out their outage too. */
export function awaitingImports(error: unknown): never {
  if (!(error instanceof FetchFailure)) throw error;
  throw new Waiting('DevWorkspaceResolved', error.message, { isOpenEnded: true, retryAfter: RETRY_MS });
}
