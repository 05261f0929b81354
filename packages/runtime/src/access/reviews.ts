import type { Api } from '../client/api';
import type { PolicyRule } from '../kind/built-in-parts';
import { isList, listAt, valueAt } from '../object/json';
import { type Grant, grantCovers, grantsOfRule, type Permission } from './grant';

const CONCURRENT_REVIEWS = 8;
/** No namespace can have this name, so the rules that hold in it are those that hold everywhere. */
const NO_NAMESPACE = 'evenkeel.cluster-wide';

/** Posts a review, which stores nothing, and returns its status. */
export async function review(
  api: Api,
  group: string,
  kind: string,
  spec: object,
  signal?: AbortSignal,
): Promise<unknown> {
  const apiVersion = `${group}.k8s.io/v1`;
  const path = `/apis/${apiVersion}/${kind.toLowerCase()}s`;
  const answer = await api.json({ method: 'POST', path, body: { apiVersion, kind, spec }, signal });
  return valueAt(answer, 'status');
}

export async function isAllowed(api: Api, permission: Permission, signal: AbortSignal): Promise<boolean> {
  const { verb, group, namespace, name } = permission;
  const [resource, subresource] = permission.resource.split('/');
  const spec = { resourceAttributes: { verb, group, resource, subresource, namespace, name } };
  const status = await review(api, 'authorization', 'SelfSubjectAccessReview', spec, signal);
  return valueAt(status, 'allowed') === true;
}

async function knownGrants(api: Api, namespace: string, signal: AbortSignal): Promise<Grant[]> {
  const status = await review(api, 'authorization', 'SelfSubjectRulesReview', { namespace }, signal);
  const isRule = (rule: unknown): rule is PolicyRule => isList(valueAt(rule, 'verbs'));
  return listAt(status, 'resourceRules')
    .filter(isRule)
    .flatMap((rule) => grantsOfRule(rule, 'cluster'));
}

/**
 * The permissions that are denied. One rules review per namespace clears most of them at once, but
 * it cannot see every authorizer, so only an access review can say no.
 */
export async function findDenied<P extends Permission>(
  api: Api,
  permissions: readonly P[],
  signal: AbortSignal,
): Promise<P[]> {
  const doubtful: P[] = [];
  for (const namespace of new Set(permissions.map((permission) => permission.namespace))) {
    const grants = await knownGrants(api, namespace ?? NO_NAMESPACE, signal).catch((): Grant[] => []);
    const isDoubtful = (permission: P): boolean =>
      permission.namespace === namespace && !grants.some((grant) => grantCovers(grant, permission));
    doubtful.push(...permissions.filter(isDoubtful));
  }

  const denied: P[] = [];
  while (doubtful.length > 0) {
    const batch = doubtful.splice(0, CONCURRENT_REVIEWS);
    const answers = await Promise.all(batch.map((permission) => isAllowed(api, permission, signal)));
    denied.push(...batch.filter((_, index) => !answers[index]));
  }
  return denied;
}
