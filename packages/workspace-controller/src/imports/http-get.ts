import http from 'node:http';
import https from 'node:https';
import { isIP, type LookupFunction } from 'node:net';
import { textOf, trusting } from '@evenkeel/runtime/internal';

export interface GetOptions {
  /** The only addresses to connect to, so that a second look-up cannot give another answer. */
  readonly addresses: readonly string[];
  /** A proxy, which connects for us instead. */
  readonly agent: http.Agent | undefined;
  readonly certificates: readonly string[];
  readonly maxBytes: number;
  readonly signal: AbortSignal;
}

export interface Answer {
  readonly status: number;
  readonly location?: string;
  /** Read only when the status is 200. */
  readonly body?: string;
}

/** One GET, without following redirects. */
export async function httpGet(
  url: URL,
  { addresses, agent, certificates, maxBytes, signal }: GetOptions,
): Promise<Answer> {
  const lookup: LookupFunction = (_host, { all }, done) => {
    const [first = ''] = addresses;
    // Sockets expect the answer later, and would miss an error that comes at once.
    setImmediate(() =>
      done(null, all ? addresses.map((address) => ({ address, family: isIP(address) })) : first, isIP(first)),
    );
  };
  const options = {
    ...(agent ? { agent } : { agent: false, lookup }),
    ...trusting(certificates),
    headers: { 'user-agent': 'evenkeel' },
    signal,
  };
  const response = await new Promise<http.IncomingMessage>((resolve, reject) => {
    (url.protocol === 'https:' ? https : http).get(url, options, resolve).on('error', reject);
  });
  try {
    const { statusCode: status = 0, headers } = response;
    return status === 200
      ? { status, body: await readText(response, maxBytes) }
      : { status, location: headers.location };
  } finally {
    response.destroy();
  }
}

async function readText(chunks: AsyncIterable<Buffer>, maxBytes: number): Promise<string> {
  const received: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > maxBytes) throw new Error(`it is larger than the limit of ${maxBytes} bytes`);
    received.push(chunk);
  }
  return textOf(Buffer.concat(received));
}
