/** The cluster could not be installed or started. The message is one line, and says what to do. */
export class LocalClusterError extends Error {
  override readonly name = 'LocalClusterError';
}

/** Someone else took a port between its choice and its use. Another start may succeed. */
export class PortTakenError extends LocalClusterError {}
