/** What one workspace may cost the manager. Past a limit it fails with a message that names it. */
export const LIMITS = {
  /** Characters in one YAML or JSON file. */
  documentSize: 512 * 1024,
  /** Characters after aliases or variables are expanded, and in all of a workspace's fetched imports. */
  expandedSize: 2 * 1024 * 1024,
  /** Levels of maps and lists. */
  nesting: 64,
  /** Imports within imports. */
  importDepth: 10,
  imports: 50,
} as const;
