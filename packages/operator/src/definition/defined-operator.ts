import { readFileSync } from 'node:fs';
import { type JsonRecord, messageOf, valueAt } from '@evenkeel/runtime';
import { assertKnownKeys, isDnsLabel, type KnownKeys, shippedKinds } from '@evenkeel/runtime/internal';
import type { Static, TObject } from '@sinclair/typebox';
import { COMMON_GROUPS, commonSchema, type CommonSettings } from '../settings/common';
import { parseConfig } from '../settings/config-file';
import { commonDefaults, type Settings, settingsOf, type Values, type Variables } from '../settings/settings';
import { flagNameOf, hasSecretWithin, isSecret, parserOf, variableNameOf } from '../settings/text-form';
import { SettingsValidator } from '../settings/validator';
import type { FromOptions, OperatorDefinition, OperatorParts } from './definition';

/** What commander has read. A flag that was not given is absent. */
export interface Flags extends JsonRecord {
  readonly config?: string | undefined;
  readonly kubeconfig?: string;
  readonly context?: string;
}

/** What the settings are wanted for. */
type Use = 'run' | 'manifests' | 'uninstall' | 'test';

const KEYS: KnownKeys<OperatorDefinition<TObject>> = {
  ...{ name: true, version: true, description: true, options: true },
  ...{ controllers: true, webhooks: true, crds: true, pod: true, defaults: true },
};

/** Its Service is `NAME-webhooks`, which must be a label too. */
const MAX_NAME_LENGTH = 54;

/** A definition that has been checked. It turns flags into settings, and settings into parts. */
export class DefinedOperator<Schema extends TObject = TObject> {
  readonly name: string;
  /** Of every setting that may be given, the common ones included. */
  readonly properties: JsonRecord;
  /** Holds the text of a config file. */
  readonly configVariable: string;
  /** The options that a pod gets from a Secret. */
  readonly secrets: readonly { readonly key: string; readonly isRequired: boolean }[];
  private readonly validator: SettingsValidator<Static<Schema> & Values>;

  constructor(readonly definition: OperatorDefinition<Schema>) {
    const { name, options, webhooks } = definition;
    assertKnownKeys('defineOperator', definition, KEYS);
    if (!isDnsLabel(name) || /^\d/.test(name) || name.length > MAX_NAME_LENGTH) {
      throw new TypeError(
        `An operator's name is a letter and then up to ${MAX_NAME_LENGTH - 1} lower-case letters, digits and dashes, not ${JSON.stringify(name)}`,
      );
    }
    for (const [key, schema] of Object.entries(options?.properties ?? {})) {
      if (hasSecretWithin(schema))
        throw new TypeError(
          `Make the password within "${key}" an option of its own, so that a Secret can hold it`,
        );
      if (!/^[a-z][a-zA-Z0-9]*$/.test(key)) throw new TypeError(`Name the option "${key}" in camel case`);
      if (key in commonSchema.properties)
        throw new TypeError(`Every operator has the setting "${key}"; give your option another name`);
    }
    this.name = name;
    const all = { ...commonSchema.properties, ...options?.properties };
    const hasNoWebhooks = typeof webhooks === 'object' && webhooks.length === 0;
    const idle = hasNoWebhooks ? COMMON_GROUPS['Webhooks:'] : {};
    this.properties = Object.fromEntries(Object.entries(all).filter(([key]) => !(key in idle)));
    this.configVariable = variableNameOf(name, 'config');
    this.secrets = Object.entries(options?.properties ?? {})
      .filter(([, schema]) => isSecret(schema))
      .map(([key]) => ({ key, isRequired: this.required().includes(key) }));
    this.validator = new SettingsValidator({ ...options, type: 'object', properties: all }, this.properties);
  }

  withDefaults(values: Partial<Static<Schema> & CommonSettings>): DefinedOperator<Schema> {
    const { definition } = this;
    return new DefinedOperator({
      ...definition,
      defaults: (given, place) => ({ ...definition.defaults?.(given, place), ...values }),
    });
  }

  /** A flag outranks the config file, which outranks the variables. */
  settings(flags: Flags, env: Variables, podNamespace?: string, use: Use = 'run'): Settings<Static<Schema>> {
    const flagged = Object.entries(flags).filter(([key]) => Object.hasOwn(this.properties, key));
    const given = this.validator.partial(
      { ...this.readVariables(env), ...this.readConfig(flags.config, env), ...Object.fromEntries(flagged) },
      'settings',
    );
    // These two build the controllers only to read their declarations, and have no Secret at hand.
    const withheld =
      use === 'manifests' || use === 'uninstall' ? this.secrets.filter((one) => one.isRequired) : [];
    const blanks = Object.fromEntries(withheld.map(({ key }) => [key, '']));
    const values = { ...blanks, ...this.defaults(given, env, podNamespace), ...withoutUndefined(given) };
    this.assertRequired(values, use);
    return settingsOf(this.validator.complete(values, Object.keys(blanks)), given, env);
  }

  /** Without those of the schema. */
  defaults(given: Partial<Static<Schema> & Values>, env: Variables, podNamespace?: string): JsonRecord {
    const own = this.definition.defaults?.(given, { env, podNamespace });
    return { ...commonDefaults(this.name, podNamespace), ...withoutUndefined(own ?? {}) };
  }

  partsOf({ options, namespace, env }: Settings<Static<Schema>>, isDev = false): OperatorParts {
    const make = <T extends readonly unknown[]>(part: FromOptions<T, Static<Schema>>): T =>
      typeof part === 'function' ? part(options, { namespace, env, isDev }) : part;
    const { webhooks = [], crds } = this.definition;
    const controllers = make(this.definition.controllers);
    const shipped = crds ? make(crds) : shippedKinds(controllers);
    return {
      controllers,
      webhooks: make(webhooks),
      crds: shipped.map((crd) => ('crd' in crd ? crd.crd() : crd)),
      kinds: shipped.filter((crd) => 'crd' in crd),
    };
  }

  private required(): string[] {
    const keys = this.definition.options?.required ?? [];
    return keys.filter((key) => valueAt(this.properties[key], 'default') === undefined);
  }

  /** The validator would know only its key in the config file. */
  private assertRequired(values: JsonRecord, use: Use): void {
    const key = this.required().find((one) => parserOf(this.properties[one]) && values[one] === undefined);
    if (!key) return;
    const [flag, variable] = [`--${flagNameOf(key)}`, variableNameOf(this.name, key)];
    const cures = {
      run: `give ${flag}, or set ${variable}`,
      manifests: `give ${flag}, or if it is a secret, add \`format: 'password'\` to its schema`,
      uninstall: `set ${variable}`,
      test: `give it with \`operator.with({ ${key} })\``,
    };
    throw new Error(`${key} is required: ${cures[use]}`);
  }

  private readConfig(path: string | undefined, env: Variables): JsonRecord {
    const text = env[this.configVariable];
    if (path === undefined && !text) return {};
    const source = `config ${path ?? `in ${this.configVariable}`}`;
    const read = (): Uint8Array | string => (path === undefined ? (text ?? '') : readFileSync(path));
    return this.validator.partial(parseConfig({ properties: this.properties }, source, read), source);
  }

  /** An empty one counts as unset. */
  private readVariables(env: Variables): JsonRecord {
    const entries = Object.entries(this.properties).flatMap(([key, schema]): [string, unknown][] => {
      const variable = variableNameOf(this.name, key);
      const [text, parse] = [env[variable], parserOf(schema)];
      try {
        return text && parse ? [[key, parse(text)]] : [];
      } catch (cause) {
        throw new Error(`${variable} is invalid. ${messageOf(cause)}`, { cause });
      }
    });
    return Object.fromEntries(entries);
  }
}

function withoutUndefined(record: object): JsonRecord {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined));
}
