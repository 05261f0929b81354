/** What one workspace may cost the manager. Past a limit it fails with a message that names it. */
export const LIMITS = {
  /** Characters in one YAML or JSON file. */
  documentSize: 512 * 1024,
  /** Values, marks, runs of spaces and line ends in one file. Reading that many takes some 70 MiB. */
  tokens: 100_000,
  /** Characters after aliases or variables are expanded, in all of a workspace's imports, and in its containers. */
  expandedSize: 2 * 1024 * 1024,
  /** Levels of maps and lists. */
  nesting: 64,
  /** Imports within imports. */
  importDepth: 10,
  imports: 50,
  components: 200,
  commands: 1000,
  /** Characters in the commands of one event. Linux passes no longer argument to a shell. */
  eventSize: 128 * 1024,
} as const;
