import { isList, isRecord, type JsonRecord, mapValues } from '../object/json';
import { isError, messageOf } from './error-message';

const HIDDEN = '[redacted]';
const MAX_DEPTH = 12;
/** Depth alone does not bound an object with many cycles. */
const MAX_OBJECTS = 2000;
const SECRET_FIELD = /(token|password|passphrase|authorization|keyData)$/i;
const SECRET_CONTENT = new Set(['data', 'stringData']);
/** kubectl copies the whole object here, a Secret's data included. */
const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
/** Matching a start that leads nowhere keeps the search linear, since it is not scanned again. */
const JWT_OR_ITS_START = /\beyJ[\w-]{8,}(\.[\w-]+\.[\w-]*)?/g;

/** Hides credentials that have a recognisable shape: in URLs, in headers, JWTs and private keys. */
export function redactText(text: string): string {
  return text
    .replace(/(:\/\/)[^\s/]+@/g, `$1${HIDDEN}@`)
    .replace(/\b(Bearer|Basic) (?=[\w.~+/=-]*[\dA-Z])[\w.~+/=-]{12,}/g, `$1 ${HIDDEN}`)
    .replace(JWT_OR_ITS_START, (match, rest) => (rest ? HIDDEN : match))
    .replace(/-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]*(-----END [A-Z ]*PRIVATE KEY-----)?/g, HIDDEN);
}

/** A copy that is safe to log and to serialise. Errors become their messages. */
export function redactFields(fields: JsonRecord, depth = 0, budget = { objects: MAX_OBJECTS }): JsonRecord {
  return mapValues(fields, (value, key) => {
    const isSecret =
      SECRET_FIELD.test(key) || key === LAST_APPLIED || (fields.kind === 'Secret' && SECRET_CONTENT.has(key));
    return isSecret && typeof value !== 'boolean' ? HIDDEN : redactValue(value, depth + 1, budget);
  });
}

function redactValue(value: unknown, depth: number, budget: { objects: number }): unknown {
  if (typeof value === 'string') return redactText(value);
  if (typeof value === 'bigint') return value.toString();
  if (isError(value)) return redactText(messageOf(value));
  if (value instanceof Date) return value.toJSON();
  if (value instanceof URL) return redactText(value.href);
  if (ArrayBuffer.isView(value)) return `[${value.byteLength} bytes]`;
  if (typeof value === 'object' && depth > MAX_DEPTH) return '[too deep]';
  if (typeof value === 'object' && budget.objects-- <= 0) return '[too large]';
  if (isList(value)) return value.map((item) => redactValue(item, depth + 1, budget));
  return isRecord(value) ? redactFields(value, depth, budget) : value;
}
