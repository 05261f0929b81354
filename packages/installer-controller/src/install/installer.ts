import {
  type AccessRule,
  ApiError,
  ConflictError,
  CustomResourceDefinition,
  isConditionTrue,
  type Kind,
  type KindAccess,
  type KubeObject,
  type ReconcileContext,
  type View,
} from '@evenkeel/runtime';
import { awaitCrd } from '@evenkeel/runtime/internal';
import {
  assertDistinct,
  type Bundle,
  BundleError,
  type BundleObject,
  identityOf,
  nameOf,
  titleOf,
} from '../bundle/bundle';
import { escalationOf, watchOf, writeAccessOf } from './access';
import { foreignOperatorIn } from './foreign';
import { keepingFields } from './keep-fields';
import { findKind, isA, knownKinds } from './known-kinds';
import { type OwnershipClaim, converge, type OwnershipAnnotations, type Rules } from './ownership';
import { resolved, type ResolvedObject, resolveKinds } from './prerequisites';

/** Options of `defineBundleInstaller`. */
export interface BundleInstallerOptions {
  /** Every bundle that may be installed. Their objects' kinds and names give the watches and the RBAC. */
  readonly bundles: readonly Bundle[];
  /** Kinds that are neither common built-in ones nor defined by the bundles. Others get no watch and no RBAC. */
  readonly kinds?: readonly Kind[];
  /** Default: `installer.evenkeel.dev/owner` and `installer.evenkeel.dev/hash`. */
  readonly annotations?: OwnershipAnnotations;
  /** Lets a sole owner take over objects that have no owner annotation. Default: false. */
  readonly adopt?: boolean;
}

/** What one call of `install` did. Objects are named as in `Deployment tools/manager`. */
export interface InstallReport {
  /** Objects of kinds that the cluster does not serve. If there are any, nothing was written. */
  readonly unserved: Bundle;
  readonly written: readonly string[];
  /** Objects that were left to another owner or, without `owner`, to whoever installed them. */
  readonly conflicts: readonly { readonly object: string; readonly owner: string | undefined }[];
  /** Written CRDs that kept fields or versions which the bundle lacks, such as `v1.spec.size`. */
  readonly kept?: readonly { readonly object: string; readonly fields: readonly string[] }[];
  /** Why it stopped short. The owner is reconciled again when that object changes. */
  readonly waiting?: string;
}

type InstallContext = Pick<ReconcileContext, 'cache' | 'client' | 'clock' | 'signal'>;

/** Installs bundles from inside a reconciler. Spread its `declarations` into the controller's definition. */
export interface BundleInstaller {
  /** For `defineController`. */
  readonly declarations: {
    readonly reads: readonly View[];
    readonly access: readonly KindAccess[];
    readonly rules: readonly AccessRule[];
    readonly anyKind: boolean;
  };
  /** Installs or repairs one of the bundles, whose content may differ from the declared one. The first error stops it. */
  install(bundle: Bundle, claim: OwnershipClaim, context: InstallContext): Promise<InstallReport>;
}

const ANNOTATIONS = { owner: 'installer.evenkeel.dev/owner', hash: 'installer.evenkeel.dev/hash' };

/** A new CRD gets a moment within the reconcile, so that a second owner does not slip in and install the rest. */
const CRD_PATIENCE_MS = 5000;

function blame({ source, manifest }: BundleObject, error: unknown): never {
  if (!(error instanceof ApiError) || error instanceof ConflictError) throw error;
  throw new BundleError(`cannot install ${titleOf(manifest)} from ${source}: ${error.message}`, {
    cause: error,
  });
}

async function installInOrder(
  objects: readonly ResolvedObject[],
  rules: Rules,
  context: InstallContext,
): Promise<InstallReport> {
  const { client, clock, signal } = context;
  const written: string[] = [];
  const conflicts: InstallReport['conflicts'][number][] = [];
  const kept: { object: string; fields: string[] }[] = [];
  const report = { unserved: [], written, conflicts, kept };
  for (const object of objects) {
    const title = titleOf(object.manifest);
    const failed = (error: unknown): never => blame(object, error);
    const live = await client
      .get(object.kind, nameOf(object.manifest), { keepManagedFields: true })
      .catch(failed);
    if (live?.metadata.deletionTimestamp) return { ...report, waiting: `${title} is being deleted` };

    const { manifest, kept: fields } =
      live && isA(CustomResourceDefinition, object.manifest)
        ? keepingFields(object.manifest, live)
        : { manifest: object.manifest, kept: [] };
    const outcome = await converge(client, { ...object, manifest }, live, rules).catch(failed);
    if (outcome.action === 'written') written.push(title);
    if (outcome.action === 'written' && fields.length > 0) kept.push({ object: title, fields });
    if (outcome.action === 'refused') conflicts.push({ object: title, owner: outcome.owner });
    const stored = outcome.object;
    if (!CustomResourceDefinition.is(stored) || isConditionTrue(stored, 'Established')) continue;
    const reason = await awaitCrd(client, stored.metadata.name, {
      timeoutMs: CRD_PATIENCE_MS,
      clock,
      signal,
    });
    if (reason) return { ...report, waiting: `${title} ${reason}` };
  }
  return report;
}

/** Applies ordered bundles from the reconcile of any owner, and wakes that owner when an installed object changes. */
export function defineBundleInstaller(options: BundleInstallerOptions): BundleInstaller {
  const { bundles, kinds: further = [], annotations = ANNOTATIONS, adopt = false } = options;
  const kinds = knownKinds(bundles.flat(), further);
  const declared = bundles.flatMap((bundle) => {
    const objects = bundle.flatMap((object) => {
      const kind = findKind(kinds, object.manifest);
      return kind ? resolved(object, kind) : [];
    });
    assertDistinct(objects);
    return objects;
  });
  const watches = new Map(
    declared.map(({ manifest, kind }) => [identityOf(manifest), watchOf(manifest, kind)]),
  );

  return {
    declarations: {
      reads: [...watches.values()],
      access: declared.flatMap((object) => writeAccessOf(object, object.kind)),
      rules: declared.flatMap(({ manifest }) => escalationOf(manifest)),
      anyKind: declared.length < bundles.flat().length,
    },
    async install(bundle, claim, context) {
      const { objects, unserved } = await resolveKinds(context.client, bundle, kinds);
      if (unserved.length > 0) return { unserved, written: [], conflicts: [] };
      let answer: Promise<boolean> | boolean | undefined;
      const isSoleOwner: OwnershipClaim['isSoleOwner'] = () => (answer ??= claim.isSoleOwner());
      const rules = { owner: claim.owner, isSoleOwner, annotations, adopt };
      const cached = ({ manifest }: BundleObject): KubeObject | undefined => {
        const watch = watches.get(identityOf(manifest));
        return watch && context.cache.get(watch, nameOf(manifest));
      };
      // These reads only subscribe. What to overwrite is decided on live objects.
      objects.forEach(cached);
      const foreign = await foreignOperatorIn(objects, cached, rules);
      if (foreign.length === 0) return installInOrder(objects, rules, context);
      const conflicts = foreign.map(({ manifest }) => ({ object: titleOf(manifest), owner: undefined }));
      return { unserved, written: [], conflicts };
    },
  };
}
