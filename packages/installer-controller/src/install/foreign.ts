import { CustomResourceDefinition, Deployment, type KubeObject } from '@evenkeel/runtime';
import type { Bundle, BundleObject } from '../bundle/bundle';
import { isA } from './known-kinds';
import { mayAdopt, type Rules } from './ownership';

const isDeployment = ({ manifest }: BundleObject): boolean => isA(Deployment, manifest);

/**
 * The CRDs and Deployments which show that someone else has installed the operator in this bundle. Filling in the
 * rest would change its settings and rights, or start a second one to fight with it.
 */
export async function foreignOperatorIn(
  bundle: Bundle,
  liveOf: (object: BundleObject) => KubeObject | undefined,
  rules: Rules,
): Promise<Bundle> {
  if (!bundle.some(isDeployment)) return [];
  const foreign = bundle.filter((object) => {
    if (object.mode || !(isDeployment(object) || isA(CustomResourceDefinition, object.manifest)))
      return false;
    const live = liveOf(object);
    return live !== undefined && live.metadata.annotations?.[rules.annotations.owner] === undefined;
  });
  return foreign.length > 0 && (await mayAdopt(rules)) ? [] : foreign;
}
