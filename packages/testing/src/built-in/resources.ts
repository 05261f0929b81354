import {
  CustomResourceDefinition,
  isRecord,
  Job,
  jsonEqual,
  type JsonRecord,
  type Kind,
  type KubeObject,
  listAt,
  Pod,
  valueAt,
} from '@evenkeel/runtime';
import { builtInKinds, kindId, kubernetesTypes, once } from '@evenkeel/runtime/internal';
import type { Behaviour, Resource } from '../api/resource';
import { dnsLabel, letterLabel, pathSegment } from '../rules/checks';
import { inspect } from '../rules/inspect';
import { flat, hasChanged, unchanged, within } from '../rules/problems';
import { decode } from '../schema/decode';
import { describer } from '../schema/described';
import { blankOf } from '../schema/go-values';
import { withObjectFields } from '../schema/metadata';
import { speltLike } from '../schema/quantities';
import { FREE_FORM } from '../schema/schema';
import { establishedStatus } from './definitions';
import { prepareJob } from './jobs';
import { qosClassOf } from './pods';
import { rulesOf } from './rulebook';
import { allocateService } from './service-allocation';
import { admitClaim } from './storage';
import { countTemplates } from './workloads';

const REFERENCE_FIELDS = ['kind', 'namespace', 'name', 'uid', 'apiVersion', 'resourceVersion', 'fieldPath'];

const schemaOf = describer(rulesOf);
const statusOf = (object: KubeObject): JsonRecord => {
  const status = valueAt(object, 'status');
  return isRecord(status) ? status : {};
};

const withGeneration: Behaviour = { generationOf: (object) => valueAt(object, 'spec') };
const scalable: Behaviour = {
  ...withGeneration,
  scale: {
    specReplicasPath: '.spec.replicas',
    statusReplicasPath: '.status.replicas',
    labelSelectorPath: '.spec.selector',
  },
};
const versioned: Behaviour = { needsVersion: true };
const webhooks: Behaviour = { ...versioned, generationOf: (object) => valueAt(object, 'webhooks') };
const anyName: Behaviour = { checkName: pathSegment };

/** What a kind does besides the rules of its types. */
const BEHAVIOURS: Partial<Record<string, Behaviour>> = {
  ClusterRole: anyName,
  ClusterRoleBinding: anyName,
  CronJob: withGeneration,
  CustomResourceDefinition: {
    ...versioned,
    ...withGeneration,
    initialStatus: (crd) => (CustomResourceDefinition.is(crd) ? establishedStatus({ spec: crd.spec }) : {}),
    prepare: (crd) => (CustomResourceDefinition.is(crd) ? { status: establishedStatus(crd) } : {}),
  },
  DaemonSet: { ...withGeneration, prepare: countTemplates },
  // Annotations count, since they are copied to the ReplicaSet.
  Deployment: {
    ...scalable,
    generationOf: (object) => [valueAt(object, 'spec'), object.metadata.annotations],
  },
  EndpointSlice: { generationOf: ({ metadata, ...content }) => [content, metadata.labels] },
  Event: {
    ...anyName,
    selectableFields: [
      'type',
      'reason',
      'reportingComponent',
      ...REFERENCE_FIELDS.map((name) => `involvedObject.${name}`),
    ],
  },
  Ingress: withGeneration,
  Job: {
    ...withGeneration,
    prepare: (job, old) => (Job.is(job) ? prepareJob(job, !old) : {}),
  },
  Lease: versioned,
  LimitRange: { isNameOptional: true },
  MutatingWebhookConfiguration: webhooks,
  Namespace: {
    checkName: dnsLabel,
    prepare: (namespace, old) => ({
      spec: { finalizers: [...new Set([...listAt(old ?? namespace, 'spec', 'finalizers'), 'kubernetes'])] },
    }),
    selectableFields: ['status.phase'],
  },
  NetworkPolicy: withGeneration,
  // A kubelet registers its node with the status filled in.
  Node: { initialStatus: statusOf, selectableFields: ['spec.unschedulable'] },
  PersistentVolumeClaim: { prepare: admitClaim },
  Pod: {
    ...withGeneration,
    initialStatus: (pod) => ({ phase: 'Pending', qosClass: Pod.is(pod) ? qosClassOf(pod) : undefined }),
    selectableFields: [
      ...['nodeName', 'restartPolicy', 'schedulerName', 'serviceAccountName', 'hostNetwork'].map(
        (name) => `spec.${name}`,
      ),
      ...['phase', 'podIP', 'nominatedNodeName'].map((name) => `status.${name}`),
    ],
  },
  PodDisruptionBudget: { ...versioned, ...withGeneration, ...anyName },
  ReplicaSet: scalable,
  Role: anyName,
  RoleBinding: anyName,
  Secret: { selectableFields: ['type'] },
  Service: {
    checkName: letterLabel,
    prepare: allocateService,
    selectableFields: ['spec.clusterIP', 'spec.type'],
  },
  StatefulSet: { ...scalable, checkName: dnsLabel },
  ValidatingWebhookConfiguration: webhooks,
  VolumeAttachment: versioned,
};

/** Its schema is built when a test first uses the kind. */
export function builtInResource(kind: Kind): Resource {
  const type = kubernetesTypes().kinds[kindId(kind)];
  const schema = once(() => withObjectFields(type ? schemaOf(type) : FREE_FORM));
  const rules = type ? rulesOf(kind.kind) : undefined;
  const content = (object: KubeObject): object => ({
    ...object,
    metadata: object.metadata.annotations,
    status: undefined,
  });
  return {
    kind,
    get schema() {
      return schema();
    },
    blank: once(() => blankOf(schema())),
    initialStatus: once(() => decode({}, schema(), { isGoStruct: true }).object.status),
    validate(object, old) {
      if (old && jsonEqual(content(object), content(old)))
        return hasChanged(object, old, 'status') ? within('status', rules?.checkStatus?.({ ...object })) : [];
      const problems = inspect(object, schema(), rulesOf);
      if (!old) return problems;
      // A seeded object is not blamed for what was wrong with it all along.
      const inherited = problems.length > 0 ? inspect(old, schema(), rulesOf) : [];
      const before = speltLike(object, old, schema());
      return flat([
        problems.filter((problem) => !inherited.includes(problem)),
        unchanged(object, before, rules?.immutable ?? []),
        rules?.checkUpdate?.({ ...object }, { ...before }),
      ]);
    },
    ...BEHAVIOURS[kind.kind],
  };
}

/** Every built-in kind that the runtime exports. */
export const BUILT_IN_RESOURCES: readonly Resource[] = Object.values<Kind>(builtInKinds).map(builtInResource);
