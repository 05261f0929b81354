import { kubernetesComponents, LEGACY_CLAIM_NAME } from '@evenkeel/devfile/internal';
import { Attribute, type Template } from '@evenkeel/devworkspace-api';
import { componentKind } from '@evenkeel/devworkspace-api/internal';
import {
  InvalidError,
  type Kind,
  type KubeObject,
  type Manifest,
  PersistentVolumeClaim,
  Pod,
  stringAt,
} from '@evenkeel/runtime';
import type { Review } from '../access/authorization';
import { failingAs, Failure, Waiting } from '../status/outcome';
import type { Reconcile } from '../workspace/reconcile';
import { isComponentOf } from './component-inventory';

const FAILED = 'Error provisioning workspace Kubernetes components';
const PENDING = 'Waiting for DevWorkspace Kubernetes components to be created on cluster';

/** Most of their spec cannot be changed. */
const REPLACEABLE = ['Pod', 'Job'];
const REQUIRED_SCC = 'openshift.io/required-scc';

/** Applies the objects that the devfile inlines. Returns whether there are any. */
export async function provisionComponents(
  reconcile: Reconcile,
  template: Template,
  review: Review,
): Promise<boolean> {
  const components = kubernetesComponents(reconcile.workspace, template);
  for (const { component, object } of components) {
    const prefix = `${FAILED}: could not process component ${component}`;
    const refuse = (cause: string): Failure => new Failure(`${prefix}: ${cause}`, 'BadRequest');

    await failingAs(prefix, async () => {
      const kind = await componentKind(reconcile.client, object);
      if (typeof kind !== 'object')
        throw refuse(
          kind ?? `no kind "${object.kind}" is registered for version "${object.apiVersion}" in scheme`,
        );
      const authorize = async (): Promise<void> => {
        const refusal = (await review.ofComponent(component, kind)) ?? reservation(reconcile, object);
        if (refusal) throw refuse(refusal);
      };
      if (!review.isRepair) await authorize();
      const current = await reconcile.client.get(kind, object);
      // A repair goes by a record on the Deployment, which the namespace's editors can change.
      if (review.isRepair && !current) await authorize();
      if (current && !isComponentOf(reconcile, current)) {
        throw refuse(`object ${current.metadata.name} exists and is not owned by this workspace`);
      }
      if (review.hasAuthor(component))
        await applyComponent(reconcile, kind, confined(reconcile, template, object, current), current);
    });
  }
  if (components.length > 0) reconcile.progress.complete('KubernetesComponentsProvisioned');
  return components.length > 0;
}

/** Whoever had one of these names first could keep a neighbour from starting, or take its files along when deleted. */
function reservation(
  { id, config, globalConfig }: Reconcile,
  { kind, metadata: { name = '' } }: Manifest,
): string | undefined {
  const shared = [config.workspace.pvcName, globalConfig.workspace.pvcName, LEGACY_CLAIM_NAME];
  const isReserved =
    (kind === PersistentVolumeClaim.kind && shared.includes(name)) ||
    (/workspace[0-9a-f]{16}/.exec(name)?.[0] ?? id) !== id;
  return isReserved ? `the name ${name} is kept for the workspace controller's own objects` : undefined;
}

/** OpenShift gives a bare pod any SCC that its creator may use, and the manager may use all. A pod's SCC cannot change. */
function confined(
  { config }: Reconcile,
  template: Template,
  object: Manifest,
  current?: KubeObject,
): Manifest {
  if (config.platform !== 'openshift' || object.kind !== Pod.kind) return object;
  const scc = current
    ? current.metadata.annotations?.[REQUIRED_SCC]
    : (stringAt(template.attributes, Attribute.scc) ?? 'restricted-v2');
  const annotations = { ...object.metadata.annotations, ...(scc && { [REQUIRED_SCC]: scc }) };
  return { ...object, metadata: { ...object.metadata, annotations } };
}

async function applyComponent(
  { client }: Reconcile,
  kind: Kind,
  object: Manifest,
  current?: KubeObject,
): Promise<void> {
  // Objects of any kind are not cached, so nothing will say when the old one has gone.
  const replacing = new Waiting('KubernetesComponentsProvisioned', PENDING, { retryAfter: '2s' });
  if (current?.metadata.deletionTimestamp) throw replacing;
  try {
    await client.apply(object, { current, takeOver: current && true });
  } catch (error) {
    if (!current || !(error instanceof InvalidError) || !REPLACEABLE.includes(kind.kind)) throw error;
    await client.delete(kind, current);
    throw replacing;
  }
}
