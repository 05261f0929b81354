/**
 * Makes an object hold what is unchanged since its previous version as that did, and so go on sharing it with the
 * objects that were listed beside it. Objects are read-only, so only `===` can tell.
 */
export function shareWithPrevious(object: object, previous: object): void {
  try {
    adoptEqualParts(object, previous);
  } catch {
    // It is nested deeper than the stack, or a projection gave it a getter. It is intact, and shares less.
  }
}

type Container = Record<string, unknown>;
type List = unknown[];

/** A projection may return a Map or a Date, whose keys say nothing about its content. */
function isPlain(value: unknown): value is Container {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

function isArray(value: unknown): value is List {
  return Array.isArray(value);
}

/** Replaces each part of `value` that `donor` has too. True if the two are the same, down to the order of keys. */
export function adoptEqualParts(value: unknown, donor: unknown): boolean {
  if (typeof value !== 'object' || value === donor) return Object.is(value, donor);
  if (isArray(value)) return isArray(donor) && adoptItems(value, donor);
  return isPlain(value) && isPlain(donor) && adoptFields(value, donor);
}

// Both replace equal strings too, which are separate copies. They run for every part of every object.

function adoptItems(value: List, donor: List): boolean {
  const isWritable = !Object.isFrozen(value);
  let isEqual = value.length === donor.length;
  for (let i = 0; i < value.length; i++) {
    const part = donor[i];
    if (!adoptEqualParts(value[i], part)) isEqual = false;
    else if (isWritable) value[i] = part;
  }
  return isEqual;
}

function adoptFields(value: Container, donor: Container): boolean {
  const isWritable = !Object.isFrozen(value);
  const donorKeys = Object.keys(donor);
  let isEqual = true;
  let count = 0;
  for (const key in value) {
    if (key !== donorKeys[count++]) {
      isEqual = false;
      if (!Object.hasOwn(donor, key)) continue;
    }
    const part = donor[key];
    if (!adoptEqualParts(value[key], part)) isEqual = false;
    else if (isWritable) value[key] = part;
  }
  return isEqual && count === donorKeys.length;
}
