import { isRecord, type JsonRecord, type KubeObject, type LabelSelector, valueAt } from '@evenkeel/runtime';
import { formatLabelSelector, mergePatch, parseLabelSelector } from '@evenkeel/runtime/internal';
import { type Steps, withoutAdmission } from '../admission/steps';
import type { ResourceRequest } from '../api/request';
import type { ScalePaths } from '../api/resource';
import { invalid, StatusError } from '../api/status-error';
import { asObject, assertNamed } from './body';
import { applyObject, patched } from './patches';
import type { Store } from '../storage/store';
import type { Writes } from './writes';

const at = (object: KubeObject, path: string): unknown => valueAt(object, ...path.split('.').slice(1));

/** A workload's is an object, and a custom resource's is text. */
const isLabelSelector = (value: unknown): value is LabelSelector => isRecord(value);

function selectorOf(object: KubeObject, { labelSelectorPath }: ScalePaths): unknown {
  const selector = labelSelectorPath && at(object, labelSelectorPath);
  return isLabelSelector(selector) ? formatLabelSelector(parseLabelSelector(selector)) : selector;
}

function scaleOf(object: KubeObject, paths: ScalePaths): KubeObject {
  const { name, namespace, uid, resourceVersion, creationTimestamp } = object.metadata;
  const [replicas, selector] = [at(object, paths.specReplicasPath), selectorOf(object, paths)];
  return asObject({
    apiVersion: 'autoscaling/v1',
    kind: 'Scale',
    metadata: { name, namespace, uid, resourceVersion, creationTimestamp },
    spec: replicas ? { replicas } : {},
    status: { replicas: at(object, paths.statusReplicasPath) ?? 0, ...(selector ? { selector } : {}) },
  });
}

/** Reads or writes an object's replicas as a Scale, which is also what webhooks see. */
export function* serveScale(
  request: ResourceRequest,
  paths: ScalePaths,
  writes: Writes,
  store: Store,
): Steps<KubeObject> {
  const { resource, verb, body } = request;
  const old = writes.existing(request);
  const oldObject = scaleOf(old, paths);
  if (verb === 'get') {
    if (at(old, paths.specReplicasPath) !== undefined) return oldObject;
    throw new StatusError(
      500,
      'InternalError',
      `the spec replicas field "${paths.specReplicasPath}" is not set`,
    );
  }

  const asked = verb === 'patch' ? patched(request, oldObject) : body;
  const sent = asObject(mergePatch(verb === 'apply' ? oldObject : {}, isRecord(asked) ? asked : {}));
  assertNamed(request, sent);
  const mutated = yield { type: 'mutating', operation: 'UPDATE', object: sent, oldObject };
  const object = mutated ? asObject(mutated) : sent;
  const replicas = valueAt(object, 'spec', 'replicas') ?? 0;
  if (!Number.isInteger(replicas) || Number(replicas) < 0)
    throw invalid(resource.kind, old.metadata.name, ['spec.replicas: must be a whole number, 0 or more']);
  yield { type: 'validating', operation: 'UPDATE', object, oldObject };

  const change = paths.specReplicasPath
    .split('.')
    .slice(1)
    .reduceRight<JsonRecord>(
      (inner, step, index, steps) => ({ [step]: index === steps.length - 1 ? replicas : inner }),
      {},
    );
  const { uid, resourceVersion } = { ...old.metadata, ...object.metadata };
  const changed = { ...change, metadata: { uid, resourceVersion } };
  const write =
    verb === 'apply'
      ? applyObject({ ...request, body: changed }, writes, store)
      : writes.replace({ ...request, verb: 'update' }, old, mergePatch(old, changed));
  return scaleOf(withoutAdmission(write), paths);
}
