import { MissingPermissionError } from '../access/permission-monitor';
import { byKey, everything } from '../cache/subscriptions';
import { ApiError, DeadlineError, InterruptedError } from '../errors';
import type { Kind } from '../kind/kind';
import { isError } from '../log/error-message';
import { redactText } from '../log/redact';
import { stringAt } from '../object/json';
import { isKubeObject, nameFromKey, type ObjectName } from '../object/object';
import { MAX_DEEDS, type ReconcileCall, type ReconcileReport } from '../reconcile/hook';
import type { ExplainedObject, ExplainedText } from './explanation';
import { Mask } from './mask';
import { isBeside, isSameObject, isSecret, objectOf, shortened } from './names';

const MAX_CHAIN = 3;
const MAX_FIELDS = 4;
const MAX_NAMED = 16;
/** A webhook may put a whole sentence there. */
const REASON = /^[A-Z][A-Za-z]{0,40}$/;
/** Up to the first key of a map. */
const FIELD = /^[A-Za-z]\w*(?:\.\w+|\[\d+\])*/;
/** The runtime words these from names alone. */
const TRUSTED = [MissingPermissionError, DeadlineError, InterruptedError];

/** Something that a reconcile asked for or was shown, with the bodies that it got. */
interface Seen {
  readonly kind: Kind;
  readonly name: Partial<ObjectName>;
  readonly bodies: readonly unknown[];
}

/** Not the server's message, which quotes whatever it or a webhook likes. */
export function refusalText(error: unknown): string {
  if (!(error instanceof ApiError)) return isError(error) ? error.name : 'Error';
  const reason = REASON.test(error.reason) ? ` ${error.reason}` : '';
  const fields = error.causes.flatMap(({ field = '' }) => FIELD.exec(field)?.[0] ?? []);
  const at = [...new Set(fields)].slice(0, MAX_FIELDS).join(', ');
  return shortened(`${error.code}${reason}${at && ` at ${at}`}`);
}

function* seenBy(kind: Kind, call: ReconcileCall, { reads, deeds }: ReconcileReport): Generator<Seen> {
  yield { kind, name: call.object.metadata, bodies: [call.object] };
  for (const cause of call.causes.list) {
    if (typeof cause === 'string') continue;
    const { key, before, after } = cause.change;
    yield { kind: cause.kind, name: nameFromKey(key), bodies: [before, after] };
  }
  for (const { informer, topic, within } of reads) {
    const { kind, store } = informer;
    const { indexer, value } = topic;
    if (indexer === byKey) yield { kind, name: nameFromKey(value), bodies: [store.get(value)] };
    else {
      const bodies = indexer === everything ? store.objectsAt(store.keys()) : store.lookup(indexer, value);
      yield { kind, name: { namespace: within }, bodies };
    }
  }
  for (const deed of deeds) {
    const { action } = deed;
    const answers = deed.type === 'read' ? deed.objects : deed.type === 'wrote' ? [deed.rewrite.after] : [];
    yield { kind: action.kind, name: action, bodies: ['body' in action && action.body, ...answers] };
  }
}

/** An error with its causes. */
function wordsOf(error: unknown, depth = 1): string {
  if (error instanceof ApiError) return `the API server answered ${refusalText(error)}`;
  if (!isError(error)) return typeof error === 'string' ? error : 'something that is no Error';
  // A parser quotes a piece of its input, cut anywhere.
  const own = error.name === 'SyntaxError' ? 'see the log' : error.message;
  const cause = error.cause;
  if (cause === undefined || depth === MAX_CHAIN || isTrusted(error)) return own;
  const said = isError(cause) && cause.message ? own.replace(cause.message, '') : own;
  return `${said.replace(/[:\s]+$/, '')}: ${wordsOf(cause, depth + 1)}`;
}

function isTrusted(error: unknown): boolean {
  return error instanceof ApiError || TRUSTED.some((type) => error instanceof type);
}

/** A reconcile's error, without the values of anything that the reconcile saw. */
export function errorText(kind: Kind, call: ReconcileCall, report: ReconcileReport): ExplainedText {
  const { error, deeds } = report;
  let words = wordsOf(error);
  for (const deed of deeds) {
    if (deed.type === 'failed' && deed.error instanceof ApiError && deed.error.message && !isTrusted(error))
      words = words.replaceAll(deed.error.message, () => refusalText(deed.error));
  }
  const mask = new Mask(redactText(words.slice(0, Mask.MAX_LENGTH)));
  mask.allow(call.controller);
  const about = new Map<string, ExplainedObject>();
  const subject = objectOf(kind, call.object.metadata);
  const note = (of: Kind, name: Partial<ObjectName>): void => {
    const isNamed = mask.allow(name.name);
    if (!mask.allow(name.namespace) && !isNamed) return;
    const object = objectOf(of, name);
    // Any one object stands for a namespace that is named alone.
    const id = [object.resource, object.namespace, isNamed ? object.name : ''].join();
    if (!isBeside(object, subject)) about.set(id, object);
  };
  const isSubject = (of: Kind, body: unknown): boolean => {
    const [name, namespace] = ['name', 'namespace'].map((field) => stringAt(body, 'metadata', field));
    return isSameObject(objectOf(of, { name, namespace }), subject);
  };
  for (const seen of seenBy(kind, call, report)) {
    note(seen.kind, seen.name);
    for (const body of isTrusted(error) ? [] : seen.bodies) {
      if (mask.isExhausted) break;
      if (isKubeObject(body)) note(seen.kind, body.metadata);
      mask.hideValuesOf(body, { isSecret: isSecret(seen.kind), isSubject: isSubject(seen.kind, body) });
    }
  }

  const type = isError(error) && !(error instanceof ApiError) ? `${shortened(error.name, 64)}: ` : '';
  if (mask.isExhausted || deeds.length === MAX_DEEDS || about.size > MAX_NAMED)
    return { text: `${type}see the log; the reconcile read too much to tell its values from its words` };
  const text = type + (isTrusted(error) ? mask.original : mask.result());
  return about.size > 0 ? { text, about: [...about.values()] } : { text };
}
