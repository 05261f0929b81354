import { inspect, types } from 'node:util';

/** Under jest, errors from Node's own modules fail `instanceof Error`. */
export function isError(value: unknown): value is Error {
  return value instanceof Error || types.isNativeError(value);
}

const MAX_CAUSES = 5;

/** One line for anything thrown, with the causes that the message does not already include. */
export function messageOf(thrown: unknown): string {
  let message = ownMessage(thrown);
  let cause = isError(thrown) ? thrown.cause : undefined;
  for (let depth = 0; cause !== undefined && depth < MAX_CAUSES; depth++) {
    if (!message.includes(ownMessage(cause))) message += `: ${ownMessage(cause)}`;
    cause = isError(cause) ? cause.cause : undefined;
  }
  return message;
}

function ownMessage(thrown: unknown): string {
  if (!isError(thrown)) return typeof thrown === 'string' ? thrown : inspect(thrown, { depth: 0 });
  // Some libraries copy a response body onto their errors, `message` included.
  const message: unknown = thrown.message;
  if (typeof message !== 'string') return inspect(message, { depth: 0 });
  // A connection tried over IPv4 and IPv6 fails with an AggregateError that has only a code.
  return message || ('code' in thrown ? String(thrown.code) : thrown.name);
}
