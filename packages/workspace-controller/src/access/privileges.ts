import type { PodPlan, ResolvedWorkspace } from '@evenkeel/devfile';
import { podPrivileges } from '@evenkeel/devfile/internal';
import { isBornUnderAdmission, mayAct, mayRunPods } from '@evenkeel/devworkspace-api/internal';
import { type Deployment, Ingress, type Manifest } from '@evenkeel/runtime';
import { Failure } from '../status/outcome';
import type { Reconcile } from '../workspace/reconcile';
import type { Review } from './authorization';
import { defaultRoleRefusal } from './roles';
import { accountNameOf } from './service-account';

/** Fails a pod that has more than the configuration gives, unless its authors could run such a pod themselves. */
export async function checkPod(
  reconcile: Reconcile,
  review: Review,
  devfile: ResolvedWorkspace,
  pod: PodPlan,
): Promise<{ mayRun: boolean }> {
  const { workspace, config } = reconcile;
  const serviceAccountName = accountNameOf(reconcile);
  // Of a claim that does not exist the scheduler has the better message, so that pod is made but may not run.
  const isVoid = (claim: string | undefined): boolean =>
    claim !== undefined && !review.hasAuthor() && !reconcile.claim(claim);
  const overridden = review.isAdministrators
    ? []
    : podPrivileges(workspace, devfile, pod, { config, serviceAccountName });
  const refuse = (cause: string): Failure =>
    new Failure(`Error creating DevWorkspace deployment: ${cause}`, 'BadRequest');
  const reading = overridden.find(({ isInRole }) => isInRole);
  const lack = reading && (await defaultRoleRefusal(reconcile, serviceAccountName, review));
  if (lack) throw refuse(`a pod with its own ${reading.field} is refused: ${lack}`);

  const fields = [
    ...overridden.filter(({ claim, isInRole }) => !isInRole && !isVoid(claim)).map(({ field }) => field),
    ...unreviewedSettings(reconcile),
  ];
  const verdict = { mayRun: !overridden.some(({ claim }) => isVoid(claim)) };
  if (fields.length === 0) return verdict;
  const what = `a pod with its own ${fields.join(', ')}`;
  const refusal = await review.ofDevfile(what, async (author) =>
    (await mayRunPods(author))
      ? undefined
      : `user ${author.user.username} may not create pods in this namespace, and so may not ask for ${what}`,
  );
  if (refusal) throw refuse(refusal);
  return verdict;
}

/** No node has this label, so a claim that appears while the pod waits is not mounted unchecked. */
export function keptOffNodes(deployment: Manifest<Deployment> | undefined): Manifest<Deployment> | undefined {
  const template = deployment?.spec?.template;
  if (!deployment?.spec || !template?.spec) return deployment;
  const nodeSelector = { ...template.spec.nodeSelector, 'evenkeel.dev/unchecked-claims': 'true' };
  const spec = { ...template.spec, nodeSelector };
  return { ...deployment, spec: { ...deployment.spec, template: { ...template, spec } } };
}

/** Admission checks whoever chooses the account in a configuration, but did not see this one made. */
function unreviewedSettings(reconcile: Reconcile): string[] {
  const { object, isTrusted = false } = reconcile.external;

  const isReviewed =
    !object ||
    isTrusted ||
    object.metadata.namespace === reconcile.setup.configuration.namespace ||
    isBornUnderAdmission(object, reconcile.registration);
  const [chosen, standard] = [reconcile.config, reconcile.globalConfig].map(
    ({ workspace }) => workspace.serviceAccount.serviceAccountName,
  );
  return isReviewed || chosen === standard
    ? []
    : [`serviceAccountName from configuration ${object.metadata.name}`];
}

/** Any controller may act on an annotation. These only tune or narrow their own Ingress, or belong to none. */
const HARMLESS_ANNOTATIONS = [
  /^[\w-]+$|^example\.(com|org)\/|^kubernetes\.io\/description$/,
  /^nginx\.ingress\.kubernetes\.io\/(proxy-(body-size|(connect|read|send)-timeout|(request-)?buffering|http-version))$/,
  /^nginx\.ingress\.kubernetes\.io\/((force-)?ssl-redirect|rewrite-target|backend-protocol|enable-cors|cors-[a-z-]+)$/,
  /^nginx\.ingress\.kubernetes\.io\/((white|allow|deny)list-source-range|limit-(rps|rpm|connections)|affinity)$/,
  /^haproxy\.router\.openshift\.io\/(timeout(-tunnel)?|balance|disable_cookies|ip_(white|allow)list|rewrite-target)$/,
];

/** Fails endpoints whose annotations may reach beyond their own Ingress, unless their authors may write Ingresses. */
export async function checkEndpoints(review: Review, { endpoints }: ResolvedWorkspace): Promise<void> {
  const key = Object.values(endpoints)
    .flat()
    .flatMap(({ annotations = {} }) => Object.keys(annotations))
    .find((name) => !HARMLESS_ANNOTATIONS.some((pattern) => pattern.test(name)));
  if (key === undefined || review.isAdministrators) return;
  const what = `the endpoint annotation ${key}`;

  const refusal = await review.ofDevfile(what, async (author) =>
    (await mayAct(author, 'create', Ingress))
      ? undefined
      : `user ${author.user.username} may not create Ingresses in this namespace, and so may not set ${what}`,
  );
  if (refusal) throw new Failure(`Failed to set up networking for workspace: ${refusal}`, 'BadRequest');
}
