/** The cluster could not be installed or started. The message is one line, and says what to do. */
export class LocalClusterError extends Error {
  override readonly name = 'LocalClusterError';
}
