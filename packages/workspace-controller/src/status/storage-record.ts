import type { StorageType } from '@evenkeel/devfile';
import type { DevWorkspace } from '@evenkeel/devworkspace-api';
import type { WorkspaceStatus } from '@evenkeel/devworkspace-api/internal';
import { listAt, stringAt, valueAt, withCondition } from '@evenkeel/runtime';
import { tryParseJson } from '@evenkeel/runtime/internal';

/**
 * The condition whose message is the record. Whoever may edit a workspace cannot write its status, with or
 * without admission, and a condition is the one place there that the DevWorkspace Operator's CRD keeps too.
 */
export const STORAGE_RECORDED = 'StorageRecorded';

export interface ClaimRef {
  readonly name: string;
  /** Absent unless the workspace is known to have used that very claim. */
  readonly uid?: string;
}

/** Where a workspace's files are. It is stored as JSON, so fields may only be added. */
export interface StorageRecord {
  readonly type: StorageType;
  readonly claim?: ClaimRef;
  /** On shared claims. */
  readonly directory: string;
  /** Those that a pod has had on the claim. While there are none, there are no files to lose. */
  readonly volumes: readonly string[];
  /** The workspace ran before it had a record, and left no Deployment to name its volumes. */
  readonly hasUnknownVolumes?: true;
  /** Shared claims that the workspace has left. What it has there stays until it is deleted. */
  readonly formerClaims: readonly ClaimRef[];
}

const TYPES: readonly StorageType[] = ['per-user', 'per-workspace', 'ephemeral'];

export function readRecord({ status }: DevWorkspace): StorageRecord | undefined {
  const condition = status?.conditions?.find(({ type }) => type === STORAGE_RECORDED);
  const stored = tryParseJson(condition?.message ?? '');
  const type = TYPES.find((known) => known === stringAt(stored, 'type'));
  if (!type) return undefined;
  const claimAt = (value: unknown): ClaimRef[] => {
    const name = stringAt(value, 'name');
    return name ? [{ name, uid: stringAt(value, 'uid') }] : [];
  };
  return {
    type,
    claim: claimAt(valueAt(stored, 'claim'))[0],
    directory: stringAt(stored, 'directory') ?? '',
    volumes: listAt(stored, 'volumes').filter((name) => typeof name === 'string'),
    ...(valueAt(stored, 'hasUnknownVolumes') === true && { hasUnknownVolumes: true }),
    formerClaims: listAt(stored, 'formerClaims').flatMap(claimAt),
  };
}

export function withRecord(status: WorkspaceStatus, record: StorageRecord, now: number): WorkspaceStatus {
  const { type, claim, directory, volumes, hasUnknownVolumes, formerClaims } = record;
  const message = JSON.stringify({ type, claim, directory, volumes, hasUnknownVolumes, formerClaims });
  const condition = { type: STORAGE_RECORDED, status: 'True', message } as const;
  return { ...status, conditions: withCondition(status.conditions, condition, now) };
}

/** The claims on which the workspace may have a directory, the present one last. */
export function sharedClaimsOf(record: StorageRecord | undefined): ClaimRef[] {
  const present = record?.type === 'per-user' && record.claim ? [record.claim] : [];
  return [...(record?.formerClaims ?? []), ...present];
}

/** The record of a workspace that goes to a place where it has no files yet. */
export function movedTo(
  before: StorageRecord | undefined,
  place: Pick<StorageRecord, 'type' | 'claim' | 'directory'>,
): StorageRecord {
  const formerClaims = sharedClaimsOf(before).filter(({ name }) => name !== place.claim?.name);
  const hasUnknownVolumes = place.claim?.name === before?.claim?.name ? before?.hasUnknownVolumes : undefined;
  return { ...place, volumes: [], hasUnknownVolumes, formerClaims };
}
