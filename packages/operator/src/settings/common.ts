import { type Static, Type } from '@evenkeel/runtime';
import type { TSchema, TString } from '@sinclair/typebox';

export const MAX_SHARDS = 256;
/** In place of an address. */
export const OFF = '0';

const text = (description: string): TString => Type.String({ minLength: 1, description });
const duration = (description: string): TString => Type.String({ format: 'duration', description });

export function oneOf<T extends string>(values: readonly T[], description?: string): TSchema & { static: T } {
  return Type.Unsafe<T>({ type: 'string', enum: values, ...(description && { description }) });
}

/** The settings that every operator has, by their heading in `--help`. */
export const COMMON_GROUPS = {
  'Namespaces:': {
    namespace: text("the operator's own"),
    watchNamespaces: Type.Array(Type.String({ minLength: 1 }), {
      minItems: 1,
      description: 'serve only these, and not the whole cluster',
    }),
  },
  'Replicas:': {
    leaderElect: Type.Boolean({ description: 'let one replica act at a time' }),
    leaderElectionId: text('the Lease'),
    shards: Type.Integer({
      minimum: 1,
      maximum: MAX_SHARDS,
      description: 'share the objects among replicas; implies --leader-elect',
    }),
    leaseDuration: duration('how long others wait for a silent leader'),
    renewDeadline: duration('how long a leader acts without a renewal'),
    retryPeriod: duration('the time between renewals'),
    drainTimeout: duration('how long reconciles get to finish when it stops'),
  },
  'Endpoints (host:port, :port, or 0 for none):': {
    healthProbeBindAddress: text('/healthz and /readyz'),
    metricsBindAddress: text('/metrics'),
    metricsSecure: Type.Boolean({
      description:
        'serve metrics over TLS, to tokens that may get /metrics; on unless you give their address',
    }),
    metricsCertFile: text('serve metrics over TLS with this, and not a self-signed certificate'),
    metricsKeyFile: text('the key of that certificate'),
  },
  'Webhooks:': {
    webhookBindAddress: text('where they are served'),
    certificateLifetime: duration('of the certificates that the operator issues for them'),
  },
  'Logs:': {
    logLevel: oneOf(['debug', 'info', 'warn', 'error'], 'the least that is logged'),
    logFormat: oneOf(['json', 'text'], 'text on a terminal, else json'),
  },
};

export const commonSchema = Type.Partial(
  Type.Object({
    ...COMMON_GROUPS['Namespaces:'],
    ...COMMON_GROUPS['Replicas:'],
    ...COMMON_GROUPS['Endpoints (host:port, :port, or 0 for none):'],
    ...COMMON_GROUPS['Webhooks:'],
    ...COMMON_GROUPS['Logs:'],
  }),
);

/** The settings that every operator has. Each is a flag, a variable and a key of the config file. */
export type CommonSettings = Static<typeof commonSchema>;
