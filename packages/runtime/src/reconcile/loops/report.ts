import { formatPath, type Path } from '../../object/changed-paths';
import type { FieldOwner, FieldOwners } from '../../object/field-owners';
import { childOf, type FieldSet, hasSteps } from '../../object/field-set';
import { isManagerOf } from '../status/authorship';
import { SIGNS, type Suspicion } from './suspicion';

const MAX_NAMED_PATHS = 5;

/** A list's items are known by keys that a path lacks, so whoever owns within the list counts. */
function owns(fields: FieldSet | undefined, [step, ...rest]: Path): boolean {
  if (!fields) return false;
  return typeof step !== 'string' || !hasSteps(fields) || owns(childOf(fields, `f:${step}`), rest);
}

/** Names paths and field managers, and never a value. */
export function describeLoop(
  { sign, rewrite, paths, heard = [] }: Suspicion,
  controller: string,
  fieldOwners: FieldOwners,
): string {
  const { meaning } = SIGNS[sign];
  if (!rewrite) return meaning;
  const isRival = ({ manager, fields }: FieldOwner): boolean =>
    !isManagerOf(controller, manager) && heard.some((path) => owns(fields, path));
  const rivals = new Set(
    fieldOwners
      .of(rewrite.before)
      ?.filter(isRival)
      .map(({ manager }) => `"${manager}"`),
  );
  const named = paths.map(formatPath).filter(Boolean).slice(0, MAX_NAMED_PATHS);
  return [
    rewrite.before || sign !== 'restless'
      ? `${rewrite.kind.kind} ${rewrite.key} keeps being rewritten`
      : `one ${rewrite.kind.kind} after another is made, now ${rewrite.key}`,
    named.length > 0 ? ` at ${named.join(', ')}` : '',
    `: ${meaning}`,
    rivals.size > 0 ? ` (other field managers: ${[...rivals].join(', ')})` : '',
  ].join('');
}
