import type { IncomingMessage } from 'node:http';

const SAME_METHOD = [307, 308];
const AS_GET = [301, 302, 303];

/** Where a response sends the request next. Such a response is closed. Throws where following would do harm. */
export function redirectOf(response: IncomingMessage, method: string, from: string): URL | undefined {
  const { statusCode: status = 0, headers } = response;
  if (!headers.location || !(SAME_METHOD.includes(status) || AS_GET.includes(status))) return undefined;
  response.destroy();
  const next = URL.parse(headers.location, from);
  if (next?.protocol !== 'https:' && !(next?.protocol === 'http:' && from.startsWith('http:')))
    throw new Error('it redirects to something other than an https URL');
  // client-go would send a GET instead, and report a write that never happened.
  if (method !== 'GET' && AS_GET.includes(status))
    throw new Error(
      `it redirects to ${next.origin} with status ${status}, but a write follows only 307 and 308`,
    );
  return next;
}
