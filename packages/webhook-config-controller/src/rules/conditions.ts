import { Label } from '@evenkeel/devworkspace-api';
import type { AdmissionUser } from '@evenkeel/runtime';
import { GUARDED } from './status-writes';

/** A webhook's name, in the DevWorkspace Operator's style. */
export function webhookName(prefix: string): string {
  return `${prefix}.devworkspace-controller.svc`;
}

function changes(field: string, key: string): string {
  const read = (map: string): string => `(has(${map}) && '${key}' in ${map} ? [${map}['${key}']] : [])`;
  return `${read(`object.metadata.${field}`)} != ${read(`oldObject.metadata.${field}`)}`;
}

/**
 * For the API server to evaluate, by webhook. They leave out the routine writes of the manager and the kubelets,
 * which so neither wait for admission nor fail when it is down, or when it cannot read an old workspace.
 */
export function matchConditions(manager: AdmissionUser): ReadonlyMap<string, string> {
  const isUser = `request.userInfo.username != ${JSON.stringify(manager.username)}`;
  const isEdit = `${isUser} || request.operation != 'UPDATE' || ${changes('labels', Label.creator)}`;
  return new Map([
    [webhookName('mutate'), isEdit],
    [webhookName('validate-devfile'), isEdit],
    [webhookName('validate-status'), isUser],
    [webhookName('validate-object-status'), GUARDED.map(([field, key]) => changes(field, key)).join(' || ')],
  ]);
}
