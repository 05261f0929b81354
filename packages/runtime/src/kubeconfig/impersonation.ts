import type * as models from '@kubernetes/client-node' with { 'resolution-mode': 'import' };
import { type JsonRecord, listAt } from '../object/json';

/** client-node's user, with the rest of a kubeconfig's `as` fields. */
export interface User extends models.User {
  readonly impersonateUid?: string;
  readonly impersonateGroups?: readonly string[];
  /** Each value is a list of strings. */
  readonly impersonateExtra?: JsonRecord;
}

export function impersonationHeaders(user: User): Record<string, string[]> {
  const { impersonateUser, impersonateUid, impersonateGroups = [], impersonateExtra = {} } = user;
  const headers: Record<string, string[]> = {};
  if (impersonateUser) headers['impersonate-user'] = [impersonateUser];
  if (impersonateUid) headers['impersonate-uid'] = [impersonateUid];
  if (impersonateGroups.length > 0) headers['impersonate-group'] = [...impersonateGroups];
  for (const key of Object.keys(impersonateExtra)) {
    // Escaped, since a key such as `example.com/scope` is no header name.
    const escaped = encodeURIComponent(key).replaceAll('(', '%28').replaceAll(')', '%29');
    headers[`impersonate-extra-${escaped}`] = listAt(impersonateExtra, key).map(String);
  }
  return headers;
}
