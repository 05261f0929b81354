// What `run` uses in a pod when it is told nothing else.

/** The DevWorkspace Operator's. Sharing its Lease keeps the two from ever acting at once. */
export const DEVWORKSPACE_LEASE = '8d217f93.devfile.io';
export const POD_HEALTH_ADDRESS = ':6789';
export const POD_METRICS_ADDRESS = ':8443';
