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
  /** Those that a contribution or a plugin brought. They may go with it, as when Che switches editors. */
  readonly contributed?: readonly string[];
  /** It ran before it had a record and left no Deployment, so its claim and volumes are those of the upgrade's day. */
  readonly isPresumed?: true;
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
  const namesAt = (key: string): string[] => listAt(stored, key).filter((name) => typeof name === 'string');
  return {
    type,
    claim: claimAt(valueAt(stored, 'claim'))[0],
    directory: stringAt(stored, 'directory') ?? '',
    volumes: namesAt('volumes'),
    contributed: namesAt('contributed'),
    ...(valueAt(stored, 'isPresumed') === true && { isPresumed: true }),
    formerClaims: listAt(stored, 'formerClaims').flatMap(claimAt),
  };
}

export function withRecord(status: WorkspaceStatus, record: StorageRecord, now: number): WorkspaceStatus {
  const { type, claim, directory, volumes, isPresumed, formerClaims } = record;
  const contributed = record.contributed?.length ? record.contributed : undefined;
  const message = JSON.stringify({ type, claim, directory, volumes, contributed, isPresumed, formerClaims });
  const condition = { type: STORAGE_RECORDED, status: 'True', message } as const;
  return { ...status, conditions: withCondition(status.conditions, condition, now) };
}

export function hasFiles(record: StorageRecord | undefined): boolean {
  return record?.claim !== undefined && (record.volumes.length > 0 || record.isPresumed === true);
}

/** The claims on which the workspace may have a directory, the present one last. A presumption is no proof of use. */
export function sharedClaimsOf(record: StorageRecord | undefined): ClaimRef[] {
  const { type, claim, isPresumed, formerClaims = [] } = record ?? {};
  const present = type === 'per-user' && claim ? [isPresumed ? { name: claim.name } : claim] : [];
  return [...formerClaims, ...present];
}

/** The record of a workspace that goes to a place where it has no files yet. */
export function movedTo(
  before: StorageRecord | undefined,
  place: Pick<StorageRecord, 'type' | 'claim' | 'directory'>,
): StorageRecord {
  const formerClaims = sharedClaimsOf(before).filter(({ name }) => name !== place.claim?.name);
  return { ...place, volumes: [], formerClaims };
}
