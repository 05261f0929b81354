import { DevWorkspace, type EffectiveConfig } from '@evenkeel/devworkspace-api';
import { jsonEqual, keyOf, sleep, type Task, type TaskContext } from '@evenkeel/runtime';
import type { Configuration } from '../cluster/configuration';
import { transitionTime } from '../status/conditions';
import { parseSchedule, type Schedule } from './schedule';

type PruningPolicy = EffectiveConfig['workspace']['cleanupCronJob'];

/** Deletes workspaces that have long been stopped, as `workspace.cleanupCronJob` says. */
export function pruningTask(configuration: Configuration): Task {
  async function run(context: TaskContext): Promise<void> {
    const { cache, clock, signal } = context;
    const readPolicy = (): PruningPolicy => configuration.read(cache).workspace.cleanupCronJob;

    // A timer may fire a little early, and must not find the same tick again.
    let lastTick = 0;
    while (!signal.aborted) {
      const policy = readPolicy();
      const tick = scheduleOf(policy, context)(Math.max(clock.now(), lastTick));
      const outdated = new AbortController();
      const changes = cache.changes(configuration.global).subscribe({
        next: () => (jsonEqual(readPolicy(), policy) ? undefined : outdated.abort()),
        complete: () => outdated.abort(),
      });
      await sleep(clock, tick - clock.now(), outdated.signal);
      changes.unsubscribe();
      if (outdated.signal.aborted) continue;
      lastTick = tick;
      await prune(policy, context);
    }
  }
  return { name: 'pruning', run };
}

function scheduleOf({ enable, schedule }: PruningPolicy, { log }: TaskContext): Schedule {
  try {
    if (enable) return parseSchedule(schedule);
  } catch (error) {
    log.error('Failed to add cronjob function; nothing is pruned until the schedule is corrected', {
      schedule,
      error,
    });
  }
  return () => Infinity;
}

function reasonToKeep({ spec, status }: DevWorkspace, stoppedBefore: number): string | undefined {
  if (spec?.started) return 'already started';
  const since = transitionTime(status?.conditions, 'Started');
  if (Number.isNaN(since)) return "missing 'Started' condition";
  // Its time is that of the start, so the workspace has only just been stopped.
  const isStopping = ['Starting', 'Running', 'Failing'].includes(status?.phase ?? '');
  return since < stoppedBefore && !isStopping ? undefined : 'last transition time is within retain time';
}

/** Live, since a replica caches only its own shards' workspaces. */
async function listWorkspaces({ client, log, watchedNamespaces }: TaskContext): Promise<DevWorkspace[]> {
  const lists: DevWorkspace[][] = [];
  for (const namespace of watchedNamespaces() ?? [undefined]) {
    try {
      lists.push(await client.list(DevWorkspace, { namespace }));
    } catch (error) {
      log.error('Cannot list DevWorkspaces; they are not pruned this time', { namespace, error });
    }
  }
  return lists.flat();
}

async function prune({ retainTime, dryRun }: PruningPolicy, context: TaskContext): Promise<void> {
  const { client, clock, log } = context;
  log.info('Starting DevWorkspace pruning job');
  const stale = (await listWorkspaces(context)).filter((workspace) => {
    if (workspace.metadata.deletionTimestamp) return false;
    const reason = reasonToKeep(workspace, clock.now() - retainTime * 1000);
    if (reason) log.debug(`Skipping DevWorkspace '${keyOf(workspace)}': ${reason}`);
    else log.info(`DevWorkspace '${keyOf(workspace)}' is eligible for pruning`);
    return !reason;
  });
  log.info(`Found ${stale.length} DevWorkspaces to prune`);
  if (dryRun) log.info('Dry run mode: no DevWorkspaces will be pruned');

  const pruned: DevWorkspace[] = [];
  for (const workspace of dryRun ? [] : stale) {
    try {
      // The version spares a workspace that has been started since the list was read.
      const { resourceVersion } = workspace.metadata;
      if (await client.delete(DevWorkspace, workspace, { resourceVersion })) pruned.push(workspace);
    } catch (error) {
      log.warn(`Failed to prune DevWorkspace '${keyOf(workspace)}'`, { error });
    }
  }
  log.info(`Pruned ${pruned.length} DevWorkspaces`);
  for (const { metadata } of pruned) {
    log.info(`Pruned DevWorkspace '${metadata.name}' in namespace '${metadata.namespace ?? ''}'`);
  }
  log.info('DevWorkspace pruning job finished');
}
