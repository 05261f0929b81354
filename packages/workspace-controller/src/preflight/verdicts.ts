import { DevfileError } from '@evenkeel/devfile';
import { restores } from '@evenkeel/devfile/internal';
import { type Cache, keyOf } from '@evenkeel/runtime';
import { DEFAULT_ROLE, hasLimitedRole, isBound } from '../access/roles';
import { credentialWarnings } from '../automount/automounts';
import { prepareBackup } from '../backup/attempt';
import { provideCredentials } from '../backup/credentials';
import { TRUSTED_NAMESPACES } from '../cluster/administrators';
import { ownAccountName } from '../cluster/identity';
import { deployments, ingresses, routes, routings } from '../cluster/views';
import { FetchFailure } from '../imports/resolve';
import { addressesOf } from '../routing/hosts';
import { warningsIn } from '../routing/solver';
import { failureOf, Waiting } from '../status/outcome';
import { projectsPlace } from '../storage/projects';
import type { Reconcile } from '../workspace/reconcile';
import { podChanges } from './pod-changes';
import type { Rehearsal } from './rehearsal';

/** One thing that would fail, change or stop, and what to do about it. */
export interface WorkspaceFinding {
  /** `namespace/name`. Absent for what concerns the whole cluster. */
  readonly workspace?: string;
  /** `fails`, `waits` and `changes` are said of a workspace's next start, and `stops` of its backups or the cluster. */
  readonly verdict: 'fails' | 'waits' | 'changes' | 'stops';
  readonly message: string;
  readonly advice: string;
}

type Verdict = Omit<WorkspaceFinding, 'workspace'>;

const MAX_LISTED = 6;

function listed(items: readonly string[]): string {
  const more = items.length > MAX_LISTED ? `, and ${items.length - MAX_LISTED} more` : '';
  return items.slice(0, MAX_LISTED).join(', ') + more;
}

/** What a rehearsal means to an administrator. `now` is the cluster before it. */
export async function findingsOf(rehearsal: Rehearsal, now: Cache): Promise<WorkspaceFinding[]> {
  const { reconcile, obstacle } = rehearsal;
  const outcome = obstacle
    ? [obstructed(obstacle)]
    : [...changedPod(rehearsal, now), ...lostAddresses(reconcile, now), ...lostRole(reconcile, now)];
  const verdicts = [...outcome, ...ignoredSettings(reconcile), ...withheldCredentials(reconcile, now)];
  verdicts.push(...(await failingRestore(rehearsal)), ...(await failingBackup(reconcile)));
  return verdicts.map((verdict) => ({ workspace: keyOf(reconcile.workspace), ...verdict }));
}

/** A message that has a cure gives it after its first sentence. */
function withCure(verdict: Verdict['verdict'], text: string, otherwise: string): Verdict {
  const [message = text, ...cure] = text.split(/\. (?=[A-Z])/);
  return { verdict, message, advice: cure.join('. ') || otherwise };
}

function obstructed(obstacle: NonNullable<Rehearsal['obstacle']>): Verdict {
  if (obstacle instanceof Waiting)
    return withCure('waits', obstacle.message, 'Check again later; a start that waits too long fails');
  const advice =
    obstacle instanceof FetchFailure
      ? 'Check the URL, the proxy and routing.tlsCertificateConfigmapRef. If only the cluster can reach it, run this check there'
      : obstacle instanceof DevfileError
        ? 'Correct the devfile or the object that is named; "evenkeel render" tries a change'
        : 'Correct the setting or the object that is named';
  return withCure('fails', obstacle.message, advice);
}

function changedPod({ reconcile, deployment, lacksRouting }: Rehearsal, now: Cache): Verdict[] {
  const [before, after] = [now.get(deployments, reconcile.named(reconcile.id)), deployment].map(
    (it) => it?.spec?.template.spec,
  );
  const changes = before && after ? podChanges(before, after, lacksRouting) : [];
  if (changes.length === 0) return [];
  const advice =
    'If that is not wanted, set it in the devfile or the configuration; "evenkeel render" shows the new pod';
  return [{ verdict: 'changes', message: `Its pod ${listed(changes)}`, advice }];
}

function lostAddresses(reconcile: Reconcile, now: Cache): Verdict[] {
  const addressesIn = (cache: Cache): string[] =>
    [...cache.list(ingresses, reconcile.selector), ...cache.list(routes, reconcile.selector)]
      .flatMap(addressesOf)
      .map(({ host, path }) => host + path);
  const kept = addressesIn(reconcile.cache);
  const lost = addressesIn(now).filter((address) => !kept.includes(address));
  const [warning] = warningsIn(reconcile.routing()?.status ?? {});
  // With no routing left, only the operator is known to have published what is now withheld.
  const wasPublished =
    now.list(routings, reconcile.selector).length === 0 && !reconcile.storage?.volumes.length;
  if (lost.length === 0 && !(warning && wasPublished)) return [];
  const message = [lost.length > 0 && `It loses the address ${listed(lost)}`, warning]
    .filter(Boolean)
    .join('. ');
  const advice = warning
    ? 'Configure workspace.secureEndpoints, or pass --publish-secure-endpoints on a private network'
    : "Check routing.clusterHostSuffix and the devfile's endpoints";
  return [{ verdict: 'changes', message, advice }];
}

function lostRole(reconcile: Reconcile, now: Cache): Verdict[] {
  const { namespace, id } = reconcile;
  if (
    !hasLimitedRole(reconcile) ||
    !isBound({ cache: now, namespace }, DEFAULT_ROLE.binding, ownAccountName(id))
  )
    return [];
  const message = "Its account loses the namespace's Secrets, ConfigMaps and exec";
  const advice = 'Run admission and let its authors create pods, or pass --trust-workspace-authors';
  return [{ verdict: 'changes', message, advice }];
}

/** Those of the global configuration are the cluster's findings. */
function ignoredSettings({ config, external, globalConfig }: Reconcile): Verdict[] {
  const trust = `if only administrators write there, name its namespace in the global configuration's annotation ${TRUSTED_NAMESPACES}`;
  const missing = external.problem && {
    message: `Its configuration does not apply: ${external.problem}`,
    advice: `Create it, share it with controller.devfile.io/allow-import-from or, ${trust}`,
  };
  const ignored = config.problems
    .filter((problem) => !globalConfig.problems.includes(problem))
    .map((message) => ({ message, advice: `Correct its configuration or, ${trust}` }));
  return [...(missing ? [missing] : []), ...ignored].map((it) => ({ verdict: 'changes', ...it }));
}

function withheldCredentials({ workspace, namespace, id }: Reconcile, now: Cache): Verdict[] {
  const { replicas, template } = now.get(deployments, { namespace, name: id })?.spec ?? {};
  const warnings = credentialWarnings(
    { workspace, namespace, cache: now },
    replicas === 0 ? undefined : template?.spec,
  );
  return warnings.map((warning) => withCure('changes', warning, 'Restart the workspace'));
}

/** A start only warns of missing credentials, but the restore that has no files yet then fails in the pod. */
async function failingRestore({ reconcile, deployment }: Rehearsal): Promise<Verdict[]> {
  const { initContainers = [] } = deployment?.spec?.template.spec ?? {};
  if (reconcile.storage?.volumes.includes('projects') || !restores({ initContainers })) return [];
  const failure = await failureOf(provideCredentials(reconcile));
  if (!failure) return [];
  const message = `It restores without credentials, which fails unless the registry is open: ${failure.message}`;
  return [{ verdict: 'changes', message, advice: 'Give the namespace credentials for the registry' }];
}

/** Rehearses the backup that would follow the workspace's next stop. */
async function failingBackup(reconcile: Reconcile): Promise<Verdict[]> {
  const place = projectsPlace(reconcile);
  if (!reconcile.globalConfig.workspace.backupCronJob?.enable || !place) return [];
  const failure = await failureOf(prepareBackup(reconcile, place));
  const advice = 'Correct workspace.backupCronJob, or give the namespace credentials for the registry';
  return failure ? [{ verdict: 'stops', message: `Its backups fail: ${failure.message}`, advice }] : [];
}
