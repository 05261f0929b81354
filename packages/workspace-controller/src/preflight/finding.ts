/** One thing that would fail, change or stop, and what to do about it. */
export interface WorkspaceFinding {
  /** `namespace/name`. Absent for what concerns the whole cluster. */
  readonly workspace?: string;
  /** `fails`, `waits` and `changes` are said of a workspace's next start, and `stops` of its backups or the cluster. */
  readonly verdict: 'fails' | 'waits' | 'changes' | 'stops';
  readonly message: string;
  readonly advice: string;
}
