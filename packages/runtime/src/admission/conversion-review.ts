import { assertExactNumbers } from '../codec/exact-numbers';
import type { Conversion } from '../kind/conversion';
import { messageOf } from '../log/error-message';
import type { Logger } from '../log/logger';
import { type JsonRecord, listAt, stringAt } from '../object/json';
import { isManifest, type Manifest } from '../object/object';

export const CONVERSION_PATH = '/convert';

function convert(conversions: readonly Conversion[], object: unknown, apiVersion: string): Manifest {
  if (!isManifest(object)) throw new TypeError('expected objects to convert');
  const conversion = conversions.find((one) => one.versionOf(object));
  if (!conversion) throw new TypeError(`this release does not know ${object.kind} in ${object.apiVersion}`);
  // A reader gets a rounded number, as it would from our client, but none may be stored.
  if (apiVersion === conversion.stored.kind.apiVersion) assertExactNumbers(object);
  return conversion.convert(object, apiVersion);
}

/** The `response` to the `request` of a ConversionReview, without its uid. It never throws. */
export function convertAll(conversions: readonly Conversion[], request: JsonRecord, log: Logger): object {
  try {
    const apiVersion = stringAt(request, 'desiredAPIVersion') ?? '';
    const convertedObjects = listAt(request, 'objects').map((one) => convert(conversions, one, apiVersion));
    return { result: { status: 'Success' }, convertedObjects };
  } catch (error) {
    log.error('Conversion failed', { error });
    return { result: { status: 'Failure', message: messageOf(error) } };
  }
}
