import { readFileSync } from 'node:fs';
import { messageOf, parseDuration, type Static, Type, valueAt } from '@evenkeel/runtime';
import { YamlDocument } from '@evenkeel/runtime/internal';
import type { TObject, TPartial, TProperties, TSchema } from '@sinclair/typebox';
import { Ajv, type ErrorObject } from 'ajv';
import type { Host } from '../host';

export const LOG_LEVELS = ['debug', 'info', 'warn', 'error'] as const;
export const LOG_FORMATS = ['json', 'text'] as const;
export const MAX_SHARDS = 256;

const closed = { additionalProperties: false };
const text = Type.String({ minLength: 1 });
const names = Type.Array(text, { minItems: 1 });
const count = Type.Integer({ minimum: 1 });
const duration = Type.String({ format: 'duration' });

function oneOf<T extends string>(values: readonly T[]): TSchema & { static: T } {
  return Type.Unsafe<T>({ type: 'string', enum: values });
}

const quantities = Type.Record(Type.String(), Type.Union([text, Type.Number()]));

/** Every setting in it is optional, and an unknown one is refused. */
function section<T extends TProperties>(settings: T): TPartial<TObject<T>> {
  return Type.Partial(Type.Object(settings), closed);
}

const inflightCheck = section({
  disable: Type.Array(oneOf(['termination', 'initialization', 'shape'] as const)),
  termination: section({
    timeout: duration,
    cordonedFor: duration,
    autoscaler: section({
      skipNodesWithLocalStorage: Type.Boolean(),
      skipNodesWithSystemPods: Type.Boolean(),
      skipNodesWithCustomControllerPods: Type.Boolean(),
    }),
  }),
  initialization: section({
    timeout: duration,
    registrationTimeout: duration,
    startupTaints: Type.Array(text),
  }),
  shape: section({
    threshold: Type.Number({ exclusiveMinimum: 0, maximum: 1 }),
    resources: names,
    ignoredResources: Type.Array(text),
    instanceTypes: Type.Record(Type.String(), quantities),
  }),
});

export const configSchema = section({
  controllers: names,
  namespace: text,
  managerAccount: text,
  watchNamespaces: names,
  leaderElect: Type.Boolean(),
  leaderElectionId: text,
  shards: Type.Integer({ minimum: 1, maximum: MAX_SHARDS }),
  leaseDuration: duration,
  renewDeadline: duration,
  retryPeriod: duration,
  healthProbeBindAddress: text,
  metricsBindAddress: text,
  metricsSecure: Type.Boolean(),
  metricsCertFile: text,
  metricsKeyFile: text,
  logLevel: oneOf(LOG_LEVELS),
  logFormat: oneOf(LOG_FORMATS),
  installerTemplates: text,
  installerAdopt: Type.Boolean(),
  trustWorkspaceAuthors: Type.Boolean(),
  publishSecureEndpoints: Type.Boolean(),
  inflightCheck,
  webhookConfig: section({
    image: text,
    imagePullSecrets: Type.Array(text),
    tlsSecret: text,
    certificateLifetime: duration,
  }),
  workspace: section({
    workers: count,
    images: section({ projectClone: text, cleanupJob: text }),
    eventThresholds: Type.Record(Type.String(), count),
    schedulingGrace: duration,
    secureEndpoints: Type.Object(
      {
        annotations: Type.Record(Type.String(), Type.String(), { minProperties: 1 }),
        tlsSecretName: Type.Optional(text),
      },
      closed,
    ),
    imports: section({ allowLoopback: Type.Boolean(), timeout: duration, cacheFor: duration }),
  }),
});

/** The content of `--config`. A key has the name of its flag, in camel case. */
export type ConfigFile = Static<typeof configSchema>;

export function isDuration(value: string): boolean {
  try {
    return parseDuration(value) >= 0;
  } catch {
    return false;
  }
}

function describe({ instancePath, keyword, params, message = 'is invalid' }: ErrorObject): string {
  const path = instancePath.split('/').slice(1);
  if (keyword === 'additionalProperties')
    return `unknown setting ${[...path, String(params.additionalProperty)].join('.')}`;
  const field = path.join('.') || 'its content';
  if (keyword === 'enum') return `${field} must be one of ${String(params.allowedValues)}`;
  return keyword === 'format' ? `${field} must be a duration such as 30s` : `${field} ${message}`;
}

/** So that `metricsBindAddress: 0` and `namespace: no` need no quotes. */
function isText(path: readonly string[]): boolean {
  const schema = path.reduce<unknown>(
    (parent, name) => valueAt(parent, 'properties', name) ?? valueAt(parent, 'items'),
    configSchema,
  );
  return valueAt(schema, 'type') === 'string';
}

function parseConfig(source: string, read: () => Uint8Array | string): ConfigFile {
  let content: unknown;
  try {
    content = YamlDocument.parse(read())?.value(isText) ?? {};
  } catch (error) {
    throw new Error(`cannot read config ${source}: ${messageOf(error)}`, { cause: error });
  }
  const ajv = new Ajv({ allErrors: true, formats: { duration: isDuration } });
  const isValid = ajv.compile<ConfigFile>(configSchema);
  if (isValid(content)) return content;
  throw new Error(`config ${source}: ${(isValid.errors ?? []).map(describe).join('; ')}`);
}

/** Reads YAML or JSON, from the file or else from `EVENKEEL_CONFIG`. Every fault is named, in one line. */
export function readConfig(path: string | undefined, { EVENKEEL_CONFIG }: Host['env']): ConfigFile {
  if (path !== undefined) return parseConfig(path, () => readFileSync(path));
  return EVENKEEL_CONFIG ? parseConfig('in EVENKEEL_CONFIG', () => EVENKEEL_CONFIG) : {};
}
