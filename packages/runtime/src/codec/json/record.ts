type Fields = Record<string, unknown>;

/** Its instances are plain objects. */
function plainClass(): new () => Fields;
function plainClass(): unknown {
  return Object.assign(function () {}, { prototype: Object.prototype });
}

/** V8 fits a class's instances to their fields, up to ten, while `{}` always has room for four. It saves a tenth. */
const BY_SIZE = Array.from({ length: 11 }, () => plainClass());

/** An empty object that is about to get so many fields. */
export function recordFor(size: number): Fields {
  const Sized = BY_SIZE[size];
  return Sized ? new Sized() : {};
}

/** As `JSON.parse` does it: `__proto__` is a key like any other. */
export function setField(object: Fields, key: string | number, value: unknown): void {
  if (key !== '__proto__') object[key] = value;
  else Object.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
}
