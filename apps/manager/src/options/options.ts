import { oneOf } from '@evenkeel/operator/internal';
import { type Static, Type } from '@evenkeel/runtime';
import type { TBoolean, TObject, TPartial, TProperties } from '@sinclair/typebox';

const closed = { additionalProperties: false };
const text = Type.String({ minLength: 1 });
const names = Type.Array(text, { minItems: 1 });
const count = Type.Integer({ minimum: 1 });
const duration = Type.String({ format: 'duration' });

const toggle = (description: string): TBoolean => Type.Boolean({ description });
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

/** What the binary has besides the settings of every operator. */
export const optionsSchema = section({
  controllers: Type.Array(text, {
    minItems: 1,
    description: 'any of workspace, webhook-config, inflight-check, installer and che',
  }),
  managerAccount: Type.String({ minLength: 1, description: "the manager's ServiceAccount" }),
  installerTemplates: Type.String({
    minLength: 1,
    description: "install the manifests in this folder's kubernetes/ or openshift/, and not evenkeel's",
  }),
  installerAdopt: toggle('let the installer take over objects that someone else installed'),
  trustWorkspaceAuthors: toggle('grant what a devfile asks for when its author is unknown'),
  publishSecureEndpoints: toggle('publish secure endpoints without TLS and authentication'),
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

export type Options = Static<typeof optionsSchema>;
