import { commonSchema, MAX_SHARDS } from '@evenkeel/operator/internal';
import { Type } from '@evenkeel/runtime';
import { DNS_LABEL } from '@evenkeel/runtime/internal';
import type { TSchema } from '@sinclair/typebox';
import { CONTROLLER_NAMES } from '../controllers/catalog';
import { ARGUMENT_KEYS } from '../manifests/pod-settings';
import { optionsSchema } from '../options/options';

/** The chart fixes the ports and the grace period, and mounts no files. */
const FIXED_KEYS = [
  'installerTemplates',
  'healthProbeBindAddress',
  'metricsBindAddress',
  'metricsSecure',
  'metricsCertFile',
  'metricsKeyFile',
  'drainTimeout',
  'webhookBindAddress',
  'certificateLifetime',
];
/** Go's form. To JSON Schema, the format `duration` is ISO 8601. */
const DURATION = '^(0|(([0-9]+(\\.[0-9]*)?|\\.[0-9]+)(ns|us|µs|ms|s|m|h))+)$';

const closed = (properties: Record<string, TSchema>): TSchema =>
  Type.Object(properties, { additionalProperties: false });
const word = Type.String({ pattern: '^\\S*$' });
const labels = Type.Object({}, { additionalProperties: Type.String() });
const anyObject = Type.Object({});
const listWith = (properties: Record<string, TSchema>): TSchema => Type.Array(Type.Object(properties));

const values = closed({
  controllers: Type.Array(Type.Unsafe({ enum: CONTROLLER_NAMES }), { minItems: 1, uniqueItems: true }),
  image: closed({
    repository: Type.String({ pattern: '^[^\\s@]+$' }),
    // Never a number: YAML reads the tags 1.0 and 0123456 as 1 and 42798.
    tag: word,
    digest: Type.String({ pattern: '^(sha256:[0-9a-f]{64})?$' }),
    pullPolicy: Type.Unsafe({ enum: ['', 'Always', 'IfNotPresent', 'Never'] }),
  }),
  helperImages: closed({ webhookServer: word, projectClone: word, storageCleanup: word }),
  imagePullSecrets: Type.Array(Type.String({ minLength: 1 })),
  replicas: Type.Integer({ minimum: 0, maximum: 256 }),
  shards: Type.Integer({ minimum: 0, maximum: MAX_SHARDS }),
  leaderElectionId: Type.String({ pattern: `^(${DNS_LABEL}(\\.${DNS_LABEL})*)?$` }),
  managerAccount: Type.Optional(Type.String({ pattern: `^(${DNS_LABEL})?$` })),
  watchNamespaces: Type.Array(Type.String({ pattern: `^${DNS_LABEL}$` }), { uniqueItems: true }),
  trustWorkspaceAuthors: Type.Optional(Type.Boolean()),
  publishSecureEndpoints: Type.Optional(Type.Boolean()),
  config: Type.Omit(closed({ ...commonSchema.properties, ...optionsSchema.properties }), [
    ...ARGUMENT_KEYS,
    ...FIXED_KEYS,
  ]),
  crds: closed({ install: Type.Boolean() }),
  extraRules: listWith({ verbs: Type.Array(Type.String(), { minItems: 1 }) }),
  extraEnv: listWith({ name: Type.String({ minLength: 1 }) }),
  resources: anyObject,
  podLabels: labels,
  podAnnotations: labels,
  nodeSelector: labels,
  tolerations: Type.Array(anyObject),
  affinity: anyObject,
  priorityClassName: word,
  metrics: closed({ secure: Type.Boolean() }),
  serviceMonitor: closed({ enabled: Type.Boolean(), labels }),
  alerts: closed({ enabled: Type.Boolean(), labels }),
  dashboard: closed({ enabled: Type.Boolean(), labels }),
  // Helm adds it when this is a subchart.
  global: Type.Optional(anyObject),
});

/** The text of `values.schema.json`. Its `config` is the config file's own schema. */
export function valuesSchema(): string {
  const schema = { $schema: 'http://json-schema.org/draft-07/schema#', ...values };
  return JSON.stringify(schema, undefined, 2).replaceAll(
    '"format": "duration"',
    () => `"pattern": ${JSON.stringify(DURATION)}`,
  );
}
