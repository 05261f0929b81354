import { messageOf } from '../log/error-message';
import { isRecord, type JsonRecord, jsonEqual, tryParseJson, valueAt } from '../object/json';
import { isManifest, keyOf, type Manifest } from '../object/object';
import type { CustomResourceDefinition } from './built-in';
import { withDefaults, withZeros } from './fill-in';
import type { Kind } from './kind';

export type CrdVersion = CustomResourceDefinition['spec']['versions'][number];

/** One version of a kind, with its object type erased. */
export interface KindVersion {
  readonly kind: Kind;
  /** As the CRD lists it. */
  entry(): CrdVersion;
  toStored?(this: void, object: unknown): unknown;
  fromStored?(this: void, object: unknown): unknown;
}

/** The message names the object, the direction and the cause. */
export class ConversionError extends Error {
  override readonly name = 'ConversionError';
}

/**
 * To work out who owns what, server-side apply converts objects with fields cut out, required ones too, and looks
 * only at which fields come back. A mutator's object may be as incomplete.
 */
function callOnPart(convert: (object: unknown) => unknown, object: Manifest, from: KindVersion): unknown {
  try {
    return convert(object);
  } catch (error) {
    const whole = withZeros(object, from.entry().schema?.openAPIV3Schema);
    if (jsonEqual(whole, object)) throw error;
    return convert(whole);
  }
}

/** Of the metadata, the server lets a conversion change only labels and annotations. */
function assembled(result: unknown, original: Manifest, { apiVersion, kind, hasStatus }: Kind): Manifest {
  if (!isRecord(result) || typeof result.then === 'function')
    throw new TypeError('the function must return an object, and cannot be async');
  const { labels, annotations }: JsonRecord = {
    ...original.metadata,
    ...(isRecord(result.metadata) && result.metadata),
  };
  const metadata = { ...original.metadata, labels, annotations };
  const status = hasStatus ? valueAt(original, 'status') : undefined;
  // Through JSON, so that a field set to undefined is absent.
  const object = tryParseJson(JSON.stringify({ status, ...result, apiVersion, kind, metadata }));
  if (isManifest(object)) return object;
  throw new TypeError('the function must return JSON');
}

/** The versions of one kind, and the way from each to each, which leads through the stored one. */
export class Conversion {
  readonly versions: readonly KindVersion[];

  constructor(
    readonly stored: KindVersion,
    readonly others: readonly KindVersion[],
  ) {
    this.versions = [stored, ...others];
  }

  versionOf(type: Pick<Kind, 'apiVersion' | 'kind'>): KindVersion | undefined {
    return this.versions.find(({ kind }) => kind.apiVersion === type.apiVersion && kind.kind === type.kind);
  }

  /** As the conversion webhook answers: without the defaults of the new version. */
  convert(object: Manifest, apiVersion: string): Manifest {
    const [from, to] = [this.versionOf(object), this.versionOf({ ...object, apiVersion })];
    try {
      if (!from || !to) {
        const names = this.versions.map(({ kind }) => kind.apiVersion).join(', ');
        throw new TypeError(`${this.stored.kind.kind} has only ${names}`);
      }
      if (from === to) return object;
      const { toStored } = from;
      const stored = toStored
        ? assembled(callOnPart(toStored, object, from), object, this.stored.kind)
        : object;
      return to.fromStored
        ? assembled(callOnPart(to.fromStored, stored, this.stored), stored, to.kind)
        : stored;
    } catch (cause) {
      throw new ConversionError(
        `cannot convert ${object.kind} ${keyOf(object)} from ${object.apiVersion} to ${apiVersion}: ${messageOf(cause)}`,
        { cause },
      );
    }
  }

  /** With the defaults that the type of that version promises. */
  view(object: Manifest, kind: Kind): Manifest {
    const converted = this.convert(object, kind.apiVersion);
    const defaulted = withDefaults(converted, this.versionOf(kind)?.entry().schema?.openAPIV3Schema);
    return isManifest(defaulted) ? defaulted : converted;
  }
}

/** Undefined unless `defineKind` was given `versions`. */
export function conversionOf(kind: Kind): Conversion | undefined {
  return kind.conversion;
}
