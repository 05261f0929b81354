import { keyOf, type KubeObject, type ObjectName } from '@evenkeel/runtime';
import type { Context } from '../workspace/reconcile';

const GAUGE = {
  name: 'evenkeel_workspace_backup_trouble',
  help: '1 for each workspace whose backup has failed or is overdue',
  labelNames: ['workspace', 'trouble'],
};

export interface Trouble {
  readonly hasFailed?: boolean;
  /** Why the backup is overdue, if it is. */
  readonly overdue?: string;
}

/** Keeps the metric. Only workspaces in trouble have a series, or take any memory. */
export class Troubles {
  private readonly shown = new Map<string, { readonly overdue?: string; readonly clear: () => void }>();

  show(workspace: KubeObject, trouble: Trouble, context: Context): void {
    const { hasFailed, overdue } = trouble;
    const [key, gauge] = [keyOf(workspace), context.metrics.gauge(GAUGE)];
    if (overdue && overdue !== this.shown.get(key)?.overdue)
      context.events.warning(workspace, 'BackupOverdue', overdue);
    this.forget(workspace.metadata);
    const series = [...(hasFailed ? ['failed'] : []), ...(overdue ? ['overdue'] : [])].map((kind) => ({
      workspace: key,
      trouble: kind,
    }));
    for (const labels of series) gauge.set(labels, 1);
    const clear = (): void => series.forEach((labels) => gauge.remove(labels));
    if (series.length > 0) this.shown.set(key, { overdue, clear });
  }

  forget(name: ObjectName): void {
    this.shown.get(keyOf(name))?.clear();
    this.shown.delete(keyOf(name));
  }
}
