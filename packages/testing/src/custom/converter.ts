import { type KubeObject, messageOf } from '@evenkeel/runtime';
import { type Conversion, isKubeObject } from '@evenkeel/runtime/internal';
import { StatusError } from '../api/status-error';
import { decode } from '../schema/decode';
import type { Schema } from '../schema/schema';
import type { Converter } from '../storage/store';

export interface ConverterOptions {
  readonly stored: string;
  /** By `apiVersion`. */
  readonly schemas: ReadonlyMap<string, Schema>;
  /** Without one, only `apiVersion` changes. */
  readonly hasWebhook: boolean;
  /** The functions of `defineKind`, which stand in for the webhook. */
  conversion(): Conversion | undefined;
}

/** What is converted is pruned. Only the stored version's defaults are filled in. */
export function createConverter(options: ConverterOptions): Converter {
  const { stored, schemas, hasWebhook } = options;

  function byWebhook(object: KubeObject, apiVersion: string): object {
    try {
      const conversion = options.conversion();
      if (conversion) return conversion.convert(object, apiVersion);
      throw new TypeError(
        `the test cluster calls none, so give it a kind with \`versions\`, or use only ${stored}`,
      );
    } catch (error) {
      throw new StatusError(500, '', `conversion webhook for ${object.kind} failed: ${messageOf(error)}`);
    }
  }

  function convert(object: KubeObject, apiVersion: string): KubeObject {
    const converted = { ...(hasWebhook ? byWebhook(object, apiVersion) : object), apiVersion };
    const schema = schemas.get(apiVersion);
    const pruned = schema
      ? decode(converted, schema, { skipsDefaults: apiVersion !== stored }).object
      : converted;
    return isKubeObject(pruned) ? pruned : object;
  }

  return {
    stored,
    convert,
    withSchema(object, apiVersion) {
      const schema = schemas.get(apiVersion);
      return schema && { schema, object: isKubeObject(object) ? convert(object, apiVersion) : object };
    },
  };
}
