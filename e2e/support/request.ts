import { request as plain } from 'node:http';
import { request as secure } from 'node:https';
import { text } from 'node:stream/consumers';

export interface RequestOptions {
  readonly ca?: string;
  readonly token?: string;
  /** Posted as JSON. */
  readonly body?: unknown;
}

/** One HTTP request, for what the client does not offer. Unlike `fetch`, it takes a CA. */
export function request(
  url: string,
  { ca, token, body }: RequestOptions = {},
): Promise<{ status: number; body: string }> {
  const headers = { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) };
  const options = { ca, headers, agent: false, method: body === undefined ? 'GET' : 'POST' };
  return new Promise((resolve, reject) => {
    (url.startsWith('https:') ? secure : plain)(url, options, (response) => {
      text(response).then((answer) => resolve({ status: response.statusCode ?? 0, body: answer }), reject);
    })
      .on('error', reject)
      .end(JSON.stringify(body));
  });
}
