import { cheClustersV1, cheClustersV2, listCheClusters } from '@evenkeel/installer-controller';
import { type Cache, defineView, Deployment, keyOf, type Source, stringAt } from '@evenkeel/runtime';
import { COMPONENT_LABEL } from './keys';

const OPERATORS = ['che-operator', 'devworkspace-che-operator', 'codeready-operator', 'devspaces-operator'];

/** Where one is installed, if not beside its CheCluster. */
const OPERATOR_NAMESPACES = ['operators', 'openshift-operators', 'eclipse-che', 'openshift-devspaces'];

/** Only a che-operator writes these, and they outlast it, as its gateway does. */
const OPERATOR_STATUS_FIELDS = ['cheVersion', 'cheURL', 'chePhase', 'cheClusterRunning'];

const existence = { metadataOnly: true, project: (): object => ({}) } as const;
const operatorDeployments = [
  defineView(Deployment, { ...existence, labels: `${COMPONENT_LABEL} in (${OPERATORS.join(',')})` }),
  defineView(Deployment, { ...existence, fields: { 'metadata.name': 'che-operator' } }),
];

/** For the declarations of whoever calls `signOfCheOperator`. */
export const cheOperatorViews: readonly Source[] = [cheClustersV1, cheClustersV2, ...operatorDeployments];

/**
 * What shows that a che-operator is at work, if anything does. Its gateway would load our routes, which
 * authorize nobody. It serves the class in every namespace, so one sign stops us in all.
 */
export function signOfCheOperator(cache: Cache): string | undefined {
  const ches = listCheClusters(cache);
  // Not just anywhere, or any user could end everybody's routes by naming a Deployment.
  const trusted = [...OPERATOR_NAMESPACES, ...ches.map(({ metadata }) => metadata.namespace)];
  const deployment = operatorDeployments
    .flatMap((view) => cache.list(view))
    .find(({ metadata }) => trusted.includes(metadata.namespace));
  if (deployment) return `Deployment ${keyOf(deployment)} exists`;
  for (const che of ches) {
    const field = OPERATOR_STATUS_FIELDS.find((name) => stringAt(che, 'status', name));
    if (field) return `CheCluster ${keyOf(che)} has status.${field}`;
  }
  return undefined;
}
