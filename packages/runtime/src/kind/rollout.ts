import type { Deployment } from './built-in';

/** Whether every pod of the Deployment is from its current template, and at least one of them is ready. */
export function isRolledOut(deployment: Deployment | undefined): boolean {
  const { generation = 1 } = deployment?.metadata ?? {};
  const {
    observedGeneration = 0,
    replicas = 0,
    updatedReplicas = 0,
    readyReplicas = 0,
  } = deployment?.status ?? {};
  // The first spec has no earlier one that the status, or a pod, could belong to.
  const isCurrent = generation === 1 || (observedGeneration >= generation && updatedReplicas === replicas);
  return isCurrent && readyReplicas > 0;
}
