import { isIP, type LookupFunction } from 'node:net';
import { Pool } from './pool';

// Requests to anything but the API server, over the same agents.

const REDIRECTS = [301, 302, 303, 307, 308];

export interface WebRequest<Body> {
  readonly proxy?: URL | undefined;
  /** Without a proxy, the only addresses to connect to, so that a second look-up cannot give another answer. */
  readonly addresses?: readonly string[];
  /** PEM certificates to trust besides the usual ones, also for the proxy. */
  readonly certificates?: readonly string[];
  readonly skipTLSVerify?: boolean;
  readonly signal: AbortSignal;
  /** Called only when the status is 200. Without it no body is read. */
  readonly read?: (body: AsyncIterable<Buffer>) => Promise<Body>;
}

export interface WebAnswer<Body> {
  readonly status: number;
  readonly location?: string;
  readonly body?: Body;
}

function answering(addresses: readonly string[]): LookupFunction {
  const [first = ''] = addresses;
  const every = addresses.map((address) => ({ address, family: isIP(address) }));
  // Sockets expect the answer later, and would miss an error that comes at once.
  return (_host, { all }, done) => void setImmediate(() => done(null, all ? every : first, isIP(first)));
}

/** One GET on a connection of its own. A login in the URL is sent as basic authentication. */
export async function webGet<Body>(url: URL, request: WebRequest<Body>): Promise<WebAnswer<Body>> {
  const { proxy, addresses, certificates, skipTLSVerify, signal, read } = request;
  const pool = new Pool(url, proxy, { system: certificates }, { skipTLSVerify });
  const lookup = addresses && !proxy ? answering(addresses) : undefined;
  const response = await pool.send(
    { lookup, headers: { 'user-agent': 'evenkeel', connection: 'close' } },
    { signal },
  );
  try {
    const { statusCode: status = 0, headers } = response;
    return { status, location: headers.location, body: status === 200 ? await read?.(response) : undefined };
  } finally {
    response.destroy();
    pool.close();
  }
}

function httpUrl(text: string, base?: string): URL {
  const url = URL.parse(text, base);
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url;
  throw new Error(`${base ? 'it redirects to something that' : 'it'} is not an http or https URL`);
}

/** Calls `get` for each URL on the way. A login goes no further than its origin. */
export async function followRedirects<Body>(
  location: string,
  maxRedirects: number,
  get: (url: URL) => Promise<WebAnswer<Body>>,
): Promise<WebAnswer<Body>> {
  for (let url = httpUrl(location), redirects = 0; ; redirects++) {
    const answer = await get(url);
    if (!REDIRECTS.includes(answer.status) || !answer.location) return answer;
    if (redirects >= maxRedirects)
      throw new Error(`it redirects more than the limit of ${maxRedirects} times`);
    const { origin, username, password } = url;
    url = httpUrl(answer.location, url.href);
    if (url.origin === origin && !url.username) Object.assign(url, { username, password });
  }
}
