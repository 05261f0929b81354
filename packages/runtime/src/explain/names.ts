import { type Kind, resourceName } from '../kind/kind';
import { formatPath, type Path } from '../object/changed-paths';
import type { ObjectName } from '../object/object';
import type { ExplainedObject } from './explanation';

const MAX_PATHS = 8;
const MAX_PATH_LENGTH = 160;
/** No real name is longer, but a reconcile may ask for any. */
const MAX_NAME_LENGTH = 253;
/** As fields, labels and files are named. */
const FIELD_NAME = /^[A-Za-z_.$][\w./-]*$/;
const RANDOM = /(?=[A-Za-z]{0,19}\d)[A-Za-z\d]{20}/;

export function shortened(text: string, length = MAX_NAME_LENGTH): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

export function objectOf(kind: Kind, { name, namespace }: Partial<ObjectName>): ExplainedObject {
  return {
    kind: kind.kind,
    resource: resourceName(kind),
    ...(namespace && kind.scope === 'Namespaced' && { namespace: shortened(namespace) }),
    ...(name && { name: shortened(name) }),
  };
}

/** The namespace that it tells something about. */
export function namespaceOf({ resource, namespace, name }: ExplainedObject): string | undefined {
  return resource === 'namespaces' ? name : namespace;
}

/** Whether its name is open to whoever may read the subject: it shares that namespace, or names nothing. */
export function isBeside(object: ExplainedObject, subject: ExplainedObject): boolean {
  const namespace = namespaceOf(object);
  if (namespace !== undefined && namespace === subject.namespace) return true;
  return isSameObject(object, subject) || (namespace === undefined && object.name === undefined);
}

export function isSameObject(a: ExplainedObject, b: ExplainedObject): boolean {
  return a.resource === b.resource && a.namespace === b.namespace && a.name === b.name && !a.hidden;
}

export function isSecret(kind: Kind): boolean {
  return resourceName(kind) === 'secrets';
}

/** A map may be keyed by data, such as addresses or tokens. */
function stepName(step: Path[number]): Path[number] {
  return typeof step === 'number' || (FIELD_NAME.test(step) && !RANDOM.test(step)) ? step : '*';
}

/** A list's items go by their index, since their keys are values. The keys of a Secret's data are left out too. */
export function pathNames(kind: Kind, paths: readonly Path[]): string[] {
  const shown = paths.map((path) =>
    (isSecret(kind) && path[0] !== 'metadata' ? path.slice(0, 1) : path).map(stepName),
  );
  const names = [...new Set(shown.map((path) => shortened(formatPath(path), MAX_PATH_LENGTH)))];
  const kept = names.filter(Boolean).slice(0, MAX_PATHS);
  return names.length > MAX_PATHS ? [...kept, '…'] : kept;
}
