import { keyOf, type KubeObject, type ObjectName } from '@evenkeel/runtime';
import { Noticeboard, warning } from '@evenkeel/runtime/internal';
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
  private readonly board = new Noticeboard();
  private readonly erasers = new Map<string, () => void>();

  show(workspace: KubeObject, { hasFailed, overdue }: Trouble, context: Context): void {
    const [key, gauge] = [keyOf(workspace), context.metrics.gauge(GAUGE)];
    this.board.post(workspace, overdue ? [warning('BackupOverdue', overdue)] : [], context);
    this.erase(key);
    const series = [...(hasFailed ? ['failed'] : []), ...(overdue ? ['overdue'] : [])].map((kind) => ({
      workspace: key,
      trouble: kind,
    }));
    for (const labels of series) gauge.set(labels, 1);
    if (series.length > 0) this.erasers.set(key, () => series.forEach((labels) => gauge.remove(labels)));
  }

  forget(name: ObjectName): void {
    this.board.forget(name);
    this.erase(keyOf(name));
  }

  private erase(key: string): void {
    this.erasers.get(key)?.();
    this.erasers.delete(key);
  }
}
