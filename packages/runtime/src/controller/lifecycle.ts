import type { View } from '../cache/view';
import { ConflictError } from '../client/errors';
import type { Kind } from '../kind/kind';
import type { FieldOwner } from '../object/field-owners';
import { isRecord } from '../object/json';
import type { KubeObject } from '../object/object';
import type { StatusPlanner } from '../status/planner';
import { parseDuration } from '../value/duration';
import type { ReconcileContext, ReconcileResult } from './context';
import type { ControllerDefinition } from './controller';
import { TerminalError } from './errors';
import { StatusWriter } from './status-writer';
import { SubjectWriter } from './subject-writer';

/** What a pass provides, before the object's type is known. */
export interface PassTools {
  readonly context: Omit<ReconcileContext, 'saveStatus' | 'addFinalizer'>;
  /** The object as it is cached now, the pass's own writes included. */
  readonly current: () => KubeObject | undefined;
  /** The `for` kind, as the server serves it. */
  readonly kind: Kind;
  readonly ownersOf: (version: KubeObject) => readonly FieldOwner[] | undefined;
  readonly statusPlanner: () => StatusPlanner;
  readonly onSkippedWrite: () => void;
}

const RESULT_KEYS = ['status', 'requeueAfter'];

/** One pass over one object: finalizers, then `reconcile` or cleanup, then status. Resolves to the requeue delay. */
export async function runLifecycle<T extends KubeObject>(
  definition: ControllerDefinition<T>,
  view: View<T>,
  object: T,
  tools: PassTools,
): Promise<number | undefined> {
  const { finalizers = [], statusOnError, reconcileDeleted } = definition;
  const subject = new SubjectWriter(view, object, tools);
  const status = new StatusWriter(view, subject, tools);
  const context: ReconcileContext<T> = {
    saveStatus: (update) => status.save(update),
    addFinalizer: async (...names) => {
      const unknown = names.find((name) => !finalizers.some((finalizer) => finalizer.name === name));
      if (unknown !== undefined) {
        throw new TerminalError(
          `controller "${definition.name}" has no finalizer "${unknown}": add it to \`finalizers\``,
        );
      }
      await subject.addFinalizers(names);
    },
    ...tools.context,
  };

  let result: ReconcileResult<T> | undefined;
  try {
    const { deletionTimestamp, finalizers: present = [] } = object.metadata;
    if (deletionTimestamp && (!reconcileDeleted || finalizers.some(({ name }) => present.includes(name)))) {
      result = await finalize(definition, subject, status, context);
    } else {
      const automatic = deletionTimestamp ? [] : finalizers.filter(({ onDemand }) => !onDemand);
      await subject.addFinalizers(automatic.map(({ name }) => name));
      result = (await definition.reconcile(subject.object, context)) ?? undefined;
      assertKnownKeys(result, RESULT_KEYS);
    }
  } catch (error) {
    const isAboutObject = !context.signal.aborted && !(error instanceof ConflictError);
    const update = isAboutObject ? statusOnError?.(subject.object, error, context) : undefined;
    await status.finish(update).catch((cause: unknown) => {
      // No retry would follow, and the object would never say what is wrong with it.
      if (error instanceof TerminalError) {
        context.log.warn('Cannot save the status for a terminal error', { error });
        throw cause;
      }
      context.log.warn('Cannot save the status', { error: cause });
    });
    throw error;
  }
  await status.finish(result?.status);
  return result?.requeueAfter === undefined ? undefined : parseDuration(result.requeueAfter);
}

/** Returns the result of the first cleanup that is still pending. */
async function finalize<T extends KubeObject>(
  { finalizers = [] }: ControllerDefinition<T>,
  subject: SubjectWriter<T>,
  status: StatusWriter<T>,
  context: ReconcileContext<T>,
): Promise<ReconcileResult<T> | undefined> {
  for (const { name, cleanup } of finalizers) {
    if (!subject.object.metadata.finalizers?.includes(name)) continue;
    const result = await cleanup(subject.object, context);
    assertKnownKeys(result, [...RESULT_KEYS, 'pending']);
    if (result?.pending) return result;
    // In this order, because removing the last finalizer removes the object.
    await status.finish(result?.status);
    await subject.removeFinalizer(name);
  }
  return undefined;
}

/** TypeScript lets a function return more than its type names, so a misspelt key would do nothing in silence. */
function assertKnownKeys(result: unknown, known: readonly string[]): void {
  const unknown = isRecord(result) ? Object.keys(result).find((key) => !known.includes(key)) : undefined;
  if (unknown !== undefined)
    throw new TerminalError(`the result has the unknown key "${unknown}"; it may have ${known.join(', ')}`);
}
