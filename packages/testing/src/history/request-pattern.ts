import { keyOf, type Kind } from '@evenkeel/runtime';
import { resourceName } from '@evenkeel/runtime/internal';
import type { Verb } from '../api/request';

/** What a request asked for. */
export interface RequestSummary {
  readonly verb: Verb;
  readonly kind: Kind;
  readonly namespace?: string;
  readonly name?: string;
  readonly subresource?: string;
}

/** Picks requests; what is omitted matches anything. `patch` matches an `apply` too. */
export type RequestPattern = Partial<RequestSummary>;

export function matchesRequest(pattern: RequestPattern, request: RequestSummary): boolean {
  const { verb = request.verb, kind = request.kind } = pattern;
  return (
    (verb === request.verb || (verb === 'patch' && request.verb === 'apply')) &&
    resourceName(kind) === resourceName(request.kind) &&
    (['namespace', 'name', 'subresource'] as const).every(
      (field) => pattern[field] === undefined || pattern[field] === request[field],
    )
  );
}

/** As in `patch Website default/blog status`. */
export function describeRequest({ verb, kind, namespace, name, subresource }: RequestPattern): string {
  const target = name === undefined ? namespace && `in ${namespace}` : keyOf({ name, namespace });
  return [verb, kind?.kind, target, subresource].filter(Boolean).join(' ');
}
