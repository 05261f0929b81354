import {
  type DefinedKind,
  isManifest,
  isRecord,
  type JsonRecord,
  type Manifest,
  messageOf,
} from '@evenkeel/runtime';
import { type Conversion, conversionOf, isDefinedKind, type KindVersion } from '@evenkeel/runtime/internal';
import { decode } from '../schema/decode';
import { withObjectFields } from '../schema/metadata';
import { FREE_FORM, isSchema } from '../schema/schema';
import { differences } from './end-state';
import type * as random from './random-values';

/** Options of `checkConversion`. */
export interface ConversionCheckOptions {
  /** How many objects make each round trip. Default: 100. */
  readonly runs?: number;
  /** Default: 1. */
  readonly seed?: number;
  /** Leaves out objects, of any version, that a CEL rule or a webhook would refuse. */
  readonly where?: (object: Manifest) => boolean;
}

/** A round trip failed. The message has the smallest object that shows it. */
export class LossyConversionError extends Error {
  override readonly name = 'LossyConversionError';
}

const schemaOf = (version: KindVersion): unknown => version.entry().schema?.openAPIV3Schema;

/** Pruned and defaulted, as the server would. */
function served(object: JsonRecord, version: KindVersion): Manifest {
  const schema = schemaOf(version);
  const decoded = decode(object, withObjectFields(isSchema(schema) ? schema : FREE_FORM), {}).object;
  if (isManifest(decoded)) return decoded;
  throw new TypeError(`${version.kind.kind} lost its metadata`);
}

function objectOf(fields: unknown, version: KindVersion): Manifest {
  const { apiVersion, kind, scope } = version.kind;
  const metadata = {
    name: 'example',
    ...(scope === 'Namespaced' && { namespace: 'default' }),
    labels: { kept: 'label' },
    annotations: { kept: 'annotation' },
  };
  return served({ ...(isRecord(fields) && fields), apiVersion, kind, metadata }, version);
}

/** A conversion may add labels and annotations, in which it keeps what a version has no field for. */
function comparable({ metadata: { labels, annotations }, ...fields }: Manifest): object {
  return {
    ...fields,
    metadata: { labels: { kept: labels?.kept }, annotations: { kept: annotations?.kept } },
  };
}

function problemOf(
  conversion: Conversion,
  object: Manifest,
  from: KindVersion,
  via: KindVersion,
): string | undefined {
  try {
    const there = served(conversion.convert(structuredClone(object), via.kind.apiVersion), via);
    const invalid = isDefinedKind(via.kind) ? via.kind.validate(there) : [];
    if (invalid.length > 0) return `it is invalid in ${via.kind.version}: ${invalid.join('; ')}`;
    const back = served(conversion.convert(there, from.kind.apiVersion), from);
    return (
      differences(comparable(object), comparable(back), '')
        .map((one) => one.slice(1))
        .join('; ') || undefined
    );
  } catch (error) {
    return messageOf(error);
  }
}

/**
 * Takes random objects from each version to the stored one and back, and the other way round. It throws if a
 * function does, if an object becomes invalid, or if it does not come back as it was.
 */
export function checkConversion(kind: DefinedKind, options: ConversionCheckOptions = {}): void {
  const { runs: numRuns = 100, seed = 1, where = () => true } = options;
  const conversion = conversionOf(kind);
  if (!conversion?.others.length) throw new TypeError(`${kind.kind} has only one version`);
  if (!Number.isInteger(numRuns) || numRuns < 1)
    throw new RangeError(`runs must be 1 or more, not ${numRuns}`);
  // eslint-disable-next-line @typescript-eslint/no-require-imports, @typescript-eslint/no-unsafe-assignment -- fast-check loads on first use, and by default jest has no `import()`.
  const { randomValues, satisfying, smallestThat }: typeof random = require('./random-values');
  const { stored, others } = conversion;
  const trips = others.flatMap((other) => [
    { from: other, via: stored },
    { from: stored, via: other },
  ]);
  for (const { from, via } of trips) {
    const objects = satisfying(
      randomValues(schemaOf(from), kind.kind).map((fields) => objectOf(fields, from)),
      where,
      `\`where\` lets no ${from.kind.version} object pass`,
    );
    const fails = (object: Manifest): boolean => problemOf(conversion, object, from, via) !== undefined;
    const object = smallestThat(fails, objects, { numRuns, seed });
    if (!object) continue;
    const route = [from, via, from].map((one) => one.kind.version).join(' → ');
    throw new LossyConversionError(
      `${kind.kind} does not survive ${route}: ${problemOf(conversion, object, from, via) ?? 'the functions are not pure'}\n` +
        JSON.stringify({ ...object, metadata: undefined }, undefined, 2),
    );
  }
}
