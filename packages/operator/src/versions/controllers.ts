import { setTimeout as delay } from 'node:timers/promises';
import {
  type AccessRule,
  type Controller,
  CustomResourceDefinition,
  type DefinedKind,
  defineController,
  isConditionTrue,
  type Pod,
  type View,
} from '@evenkeel/runtime';
import { type Crd, digestOf, isHeldBack, isMigrated, MIGRATED_ANNOTATION, VERSIONS_ANNOTATION } from './crd';
import { hasOldObjects, LOADING_MS, migrateObjects, migrateOwners } from './migration';
import { AS_OPERATOR, disown, isOwned } from './ownership';
import { tryConversion } from './trial';

/** One CRD that has several versions. */
export interface VersionedCrd {
  readonly name: string;
  readonly kind: DefinedKind;
  readonly wanted: Crd;
  /** Holds it only while this installation is its converter. */
  readonly view: View<CustomResourceDefinition>;
}

export const TRIAL_INTERVAL = '10s';

/** In every namespace, whichever the operator watches, since a CRD has one stored version for them all. */
export function everywhere({ group, plural }: DefinedKind, verbs: string[], subresource = ''): AccessRule {
  return { apiGroups: [group], resources: [plural + subresource], verbs, clusterWide: true };
}

/** A pod that is being deleted still answers for a while, so it counts. */
export function hasRolledOut(pods: readonly Pod[], digest: string | undefined): boolean {
  const live = pods.filter(({ status }) => status?.phase !== 'Failed' && status?.phase !== 'Succeeded');
  const isNew = ({ metadata }: Pod): boolean =>
    metadata.annotations?.[VERSIONS_ANNOTATION]?.split(',').some((one) => one === digest) ?? false;
  const isServing = (pod: Pod): boolean => !pod.metadata.deletionTimestamp && isConditionTrue(pod, 'Ready');
  return live.every(isNew) && live.some(isServing);
}

/** Puts in the versions that were held back, once every pod can convert them. */
export function switchController(id: string, subject: View, crd: VersionedCrd, pods: View<Pod>): Controller {
  const { name, kind, wanted, view } = crd;
  return defineController({
    name: `version-switch-${id}`,
    for: subject,
    writesStatus: false,
    reads: [view, pods],
    access: [{ kind: CustomResourceDefinition, verbs: ['patch'], names: [name] }],
    rules: [everywhere(kind, ['list'])],

    async reconcile(_subject, { cache, client, log }) {
      const live = cache.get(view, { name });
      if (live && isOwned(live)) await disown(client, name);
      if (!live || !isHeldBack(live, wanted) || !hasRolledOut(cache.list(pods), digestOf(wanted)))
        return undefined;
      const problem = await tryConversion(client, kind, live);
      if (problem) {
        log.error('Not switching to the new versions', { crd: name, problem });
        return { requeueAfter: TRIAL_INTERVAL };
      }
      const switched = (now?: Crd): Crd | undefined =>
        now && isHeldBack(now, wanted)
          ? { ...now, spec: { ...now.spec, versions: wanted.spec.versions } }
          : undefined;
      await client.modify(CustomResourceDefinition, { name }, switched, AS_OPERATOR);
      await disown(client, name);
      log.info('The new versions are in', { crd: name });
      return undefined;
    },
  });
}

/** Leaves nothing stored at an old version, and no trace of one that is no longer served. */
export function migrationController(id: string, subject: View, crd: VersionedCrd): Controller {
  const { name, kind, wanted, view } = crd;
  return defineController({
    name: `version-migration-${id}`,
    for: subject,
    writesStatus: false,
    timeout: '24h',
    reads: [view],
    access: [undefined, 'status'].map((subresource) => ({
      kind: CustomResourceDefinition,
      verbs: ['patch'],
      subresource,
      names: [name],
    })),
    rules: [everywhere(kind, ['get', 'list', 'patch']), everywhere(kind, ['patch'], '/status')],

    async reconcile(_subject, { cache, client, log, signal }) {
      const live = cache.get(view, { name });
      if (!live || digestOf(live) !== digestOf(wanted) || isHeldBack(live, wanted)) return;
      if (isMigrated(live) && !hasOldObjects(live)) return;
      await migrateObjects(client, live, signal);
      if (live.spec.versions.some(({ served }) => !served)) await delay(LOADING_MS, undefined, { signal });
      await migrateOwners(client, live, signal);
      const annotations = { [MIGRATED_ANNOTATION]: digestOf(live) };
      await client.patch(CustomResourceDefinition, live, { metadata: { annotations } }, AS_OPERATOR);
      log.info('Every object is migrated', { crd: name });
    },
  });
}
