import { loadJsonPatch } from '../libraries/lazy';
import type { Connection } from '../client/connection';
import { assertExactNumbers } from '../codec/exact-numbers';
import { KubeClient } from '../client/kube-client';
import { DeadlineError } from '../errors';
import {
  deepFreeze,
  isDeeperThan,
  isRecord,
  type JsonRecord,
  listAt,
  stringAt,
  tryParseJson,
  valueAt,
} from '../object/json';
import { isKubeObject, isManifest, type KubeObject } from '../object/object';
import { AbortScope, untilAborted } from '../time/scope';
import { formatDuration } from '../value/duration';
import { problemsOf } from './invalidity';
import { asSent, asVersionOf, versionsOf } from './other-versions';
import type { AdmissionRequest, AdmissionUser, Operation } from './request';
import { type DefinedWebhook, DeniedError } from './webhook';

/** The `response` of an AdmissionReview, without its uid. */
export interface Verdict {
  readonly allowed: boolean;
  readonly status?: { readonly code: number; readonly message: string };
  readonly warnings?: readonly string[];
  readonly patchType?: 'JSONPatch';
  /** Base64. */
  readonly patch?: string;
}

const MAX_DEPTH = 200;
const MAX_PROBLEMS = 10;

function userOf(raw: unknown): AdmissionUser {
  const extra = valueAt(raw, 'extra');
  return {
    username: stringAt(raw, 'username') ?? '',
    uid: stringAt(raw, 'uid') ?? '',
    groups: listAt(raw, 'groups').map(String),
    extra: Object.fromEntries(
      Object.keys(isRecord(extra) ? extra : {}).map((key) => [key, listAt(extra, key).map(String)]),
    ),
  };
}

/** Undefined when the request is not for this webhook. */
function decode(
  webhook: DefinedWebhook,
  raw: JsonRecord,
  { discovery }: Connection,
): AdmissionRequest<KubeObject, Operation> | undefined {
  const [group, version, plural] = ['group', 'version', 'resource'].map(
    (field) => stringAt(raw, 'resource', field) ?? '',
  );
  const kinds = webhook.kinds.filter(
    (ours) => ours.group === group && discovery.known(ours).plural === plural,
  );
  const kind =
    kinds.find((ours) => ours.version === version) ??
    kinds.find((ours) => versionsOf(ours).some((other) => other === version));
  const operation = webhook.operations.find((ours) => ours === raw.operation);
  const subresource = stringAt(raw, 'subResource');
  const isForUs = webhook.subresources.some((ours) => ours === '*' || ours === (subresource ?? ''));
  if (!kind || !operation || !isForUs) return undefined;
  if (isDeeperThan(raw.object, MAX_DEPTH))
    throw new DeniedError(`the object is nested more than ${MAX_DEPTH} levels deep`, 400);

  // Frozen, since a change made in place would be missing from the patch.
  const object = deepFreeze(asVersionOf(kind, raw.object));
  // One that was stored too deep can still be mended.
  const oldObject = isDeeperThan(raw.oldObject, MAX_DEPTH)
    ? raw.oldObject
    : deepFreeze(asVersionOf(kind, raw.oldObject));
  const [name = '', namespace] = [stringAt(raw, 'name'), stringAt(raw, 'namespace')];
  const common = {
    kind,
    name,
    namespace,
    subresource,
    user: userOf(raw.userInfo),
    dryRun: raw.dryRun === true,
  };
  const none = { object: undefined, oldObject: undefined };
  if (operation === 'CONNECT')
    return { ...common, ...none, operation, options: isRecord(object) ? object : {} };
  if (operation === 'CREATE' && isManifest(object)) return { ...common, ...none, operation, object };
  if (operation === 'DELETE' && isKubeObject(oldObject)) return { ...common, ...none, operation, oldObject };
  if (operation === 'UPDATE' && isKubeObject(object) && isKubeObject(oldObject))
    return { ...common, operation, object, oldObject };
  throw new DeniedError(`the ${operation} request lacks its object`, 400);
}

function patchOf(
  { kind, object: before }: AdmissionRequest<KubeObject, Operation>,
  sent: unknown,
  changed: unknown,
): Pick<Verdict, 'patch' | 'patchType'> {
  if (!before || !isManifest(sent)) return {};
  // Through JSON, so that a field set to undefined is a removal.
  const after = changed === undefined || changed === before ? before : tryParseJson(JSON.stringify(changed));
  if (!isManifest(after)) throw new TypeError('a mutator must return an object, or nothing');
  const operations = loadJsonPatch().compare(sent, asSent(kind, sent, before, after));
  assertExactNumbers(operations);
  return operations.length > 0
    ? { patchType: 'JSONPatch', patch: Buffer.from(JSON.stringify(operations)).toString('base64') }
    : {};
}

/** A mutator runs before validation, so what made it fail may be the user's to mend. */
async function denialIfInvalid(
  { kind, name, object }: AdmissionRequest<KubeObject, Operation>,
  { api }: Connection,
  signal: AbortSignal,
): Promise<DeniedError | undefined> {
  if (object?.kind !== kind.kind) return undefined;
  const problems = await problemsOf(api, kind, object, signal).catch(() => []);
  if (problems.length === 0) return undefined;
  return new DeniedError(
    `${kind.kind} "${name}" is invalid: ${problems.slice(0, MAX_PROBLEMS).join(', ')}`,
    422,
  );
}

/** Judges the `request` of an AdmissionReview. Undefined when it does not match the webhook's rules. It never throws. */
export async function admit(
  webhook: DefinedWebhook,
  raw: JsonRecord,
  connection: Connection,
): Promise<Verdict | undefined> {
  const { clock, log: managerLog } = connection.env;
  const { name, timeoutMs, access } = webhook;
  const log = managerLog.child({
    webhook: name,
    namespace: stringAt(raw, 'namespace'),
    name: stringAt(raw, 'name'),
  });
  const warnings: string[] = [];
  const answer = (verdict: Verdict): Verdict => (warnings.length > 0 ? { ...verdict, warnings } : verdict);
  const abort = new AbortScope().abortAfter(
    clock,
    timeoutMs,
    () => new DeadlineError(`no verdict within ${formatDuration(timeoutMs)}`),
  );
  const { signal } = abort;
  try {
    const request = decode(webhook, raw, connection);
    if (!request) return undefined;
    const client = new KubeClient(connection, name, {
      signal,
      access,
      permit: () => signal.throwIfAborted(),
    });
    // The server drops a warning that has a control character.
    const warn = (message: string): void => void warnings.push(message.replace(/\p{Cc}+/gu, ' '));
    const handle = async (): Promise<unknown> => await webhook.handle(request, { client, log, signal, warn });
    const result = await untilAborted(signal, handle()).catch(async (error: unknown) => {
      if (webhook.type !== 'mutating' || error instanceof DeniedError) throw error;
      const denial = await denialIfInvalid(request, connection, signal);
      if (denial) log.info('A mutator failed on an invalid object', { error });
      throw denial ?? error;
    });
    return answer({
      allowed: true,
      ...(webhook.type === 'mutating' && patchOf(request, raw.object, result)),
    });
  } catch (error) {
    if (error instanceof DeniedError)
      return answer({ allowed: false, status: { code: error.code, message: error.message } });
    log.error('Admission failed; refusing the request', { error });
    return answer({
      allowed: false,
      status: { code: 500, message: `webhook ${name} failed; its log has the cause` },
    });
  } finally {
    abort.close();
  }
}
