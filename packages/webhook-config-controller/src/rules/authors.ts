import { groupBy } from '@evenkeel/devfile/internal';
import type { DevWorkspace } from '@evenkeel/devworkspace-api';
import {
  type Author,
  type Authorship,
  devfileOf,
  type Part,
  partsOf,
} from '@evenkeel/devworkspace-api/internal';
import { type AdmissionUser, jsonEqual } from '@evenkeel/runtime';

type Spec = DevWorkspace['spec'];
type Authors = Pick<Authorship, 'authors' | 'isComplete'>;

/** Each is reviewed at a start. Those before them count as unknown. */
const MAX_AUTHORS = 10;

/** A token's own id is of no use to a review, and would be there for any reader of the workspace. */
function author({ extra, ...user }: AdmissionUser, parts: Iterable<string>): Author {
  const lasting = Object.entries(extra).filter(([key]) => !key.startsWith('authentication.kubernetes.io/'));
  return { ...user, extra: Object.fromEntries(lasting), parts: [...new Set(parts)].sort() };
}

const partsByKey = (spec: Spec): Map<string, Part[]> => groupBy(partsOf(spec), ({ key }) => key);

export function changesDevfile(before: Spec, after: Spec): boolean {
  return !jsonEqual(devfileOf(before), devfileOf(after));
}

/** Whoever makes or approves a devfile answers for all of it. */
export function soleAuthor(user: AdmissionUser, spec: Spec): Authors {
  return { authors: [author(user, partsByKey(spec).keys())], isComplete: true };
}

/** The user takes on the parts that they change, and no others. */
export function afterUpdate(
  known: Authors | undefined,
  user: AdmissionUser,
  before: Spec,
  after: Spec,
): Authors {
  const own = known?.authors.find(({ username }) => username === user.username);
  if (known && !own && !changesDevfile(before, after)) return known;

  const [was, is] = [partsByKey(before), partsByKey(after)];
  const isKept = (key: string): boolean => is.has(key) && jsonEqual(was.get(key), is.get(key));
  const changed = [...is.keys()].filter((key) => !isKept(key));
  const others = (known?.authors ?? [])
    .filter((other) => other !== own)
    .map((other) => ({ ...other, parts: other.parts.filter(isKept) }));
  return {
    authors: [
      author(user, [...(own?.parts.filter(isKept) ?? []), ...changed]),
      ...others.slice(0, MAX_AUTHORS - 1),
    ],
    isComplete: known?.isComplete === true && others.length < MAX_AUTHORS,
  };
}
