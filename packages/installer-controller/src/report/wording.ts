import { messageOf } from '@evenkeel/runtime';
import { normal, type Notice, warning } from '@evenkeel/runtime/internal';
import { type Bundle, groupOf } from '../bundle/bundle';
import type { InstallReport } from '../install/installer';
import { Issuer } from '../operator/kinds';

const SHOWN = 3;

/** Short enough that an Event keeps the advice which follows. */
function some(items: readonly string[]): string {
  const rest = items.length - SHOWN;
  return items.slice(0, SHOWN).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

function unservedNotice(unserved: Bundle): Notice {
  const kinds = some(
    unserved.map(({ manifest, source }) => `${manifest.kind} in ${manifest.apiVersion} (${source})`),
  );
  const advice = unserved.every(({ manifest }) => groupOf(manifest) === Issuer.group)
    ? 'Install cert-manager'
    : 'Correct the file or install the CRD';
  return warning(
    'MissingPrerequisite',
    `Nothing was applied, because the cluster does not serve ${kinds}. ${advice}.`,
  );
}

function conflictNotice(owner: string | undefined, objects: readonly string[], adopt: boolean): Notice {
  if (owner !== undefined) {
    const advice = 'Disable one of the CheClusters, or give them the same settings.';
    return warning(
      'OwnershipConflict',
      `Left to the CheCluster in namespace ${owner}: ${some(objects)}. ${advice}`,
    );
  }
  const advice = adopt
    ? 'Adoption needs this to be the only enabled CheCluster; disable the others.'
    : 'To take over, turn adoption on (--installer-adopt).';
  return warning('NotAdopted', `Left to whoever installed them: ${some(objects)}. ${advice}`);
}

/** Whatever kept a reconcile from installing the whole bundle. */
export function obstaclesIn({ unserved, conflicts, waiting }: InstallReport, adopt: boolean): Notice[] {
  if (unserved.length > 0) return [unservedNotice(unserved)];
  const owners = [...new Set(conflicts.map(({ owner }) => owner))];
  const objectsOf = (owner: string | undefined): string[] =>
    conflicts.filter((conflict) => conflict.owner === owner).map(({ object }) => object);
  const advice = 'The installation goes on when that changes; if it lasts, look at that object.';
  return [
    ...owners.map((owner) => conflictNotice(owner, objectsOf(owner), adopt)),
    ...(waiting === undefined ? [] : [normal('Waiting', `${waiting}. ${advice}`)]),
  ];
}

export function keptNotices({ kept = [] }: InstallReport): Notice[] {
  return kept.map(({ object, fields }) =>
    warning(
      'FieldsKept',
      `${object} keeps what the bundle lacks, so that no object loses it: ${some(fields)}`,
    ),
  );
}

export function progressNotice(written: readonly string[], isComplete: boolean): Notice {
  if (!isComplete) return normal('Applied', `Applied ${some(written)}`);
  return normal(
    'Installed',
    `DevWorkspaces are installed${written.length > 0 ? `; applied ${some(written)}` : ''}`,
  );
}

export function failureNotice(error: unknown): Notice {
  return warning(
    'InstallFailed',
    `The installation failed, and is retried; remove the cause if it lasts: ${messageOf(error)}`,
  );
}
