import { createWriteStream } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { messageOf } from '@evenkeel/runtime';
import { readTextFile, trusting } from '@evenkeel/runtime/internal';
import { type Dispatcher, EnvHttpProxyAgent, fetch } from 'undici';
import type { Host } from '../host';

const MAX_ARCHIVE_BYTES = 2 * 2 ** 30;
const SILENCE_MS = 120_000;

async function dispatcherFor({ env, certificatesFolder }: Host): Promise<Dispatcher> {
  const names = (await readdir(certificatesFolder).catch(() => [])).filter((name) =>
    /\.(crt|pem)$/.test(name),
  );
  const extra = await Promise.all(names.map((name) => readTextFile(join(certificatesFolder, name))));
  const tls = trusting(extra);
  return new EnvHttpProxyAgent({
    httpProxy: env.http_proxy ?? env.HTTP_PROXY ?? '',
    httpsProxy: env.https_proxy ?? env.HTTPS_PROXY ?? '',
    noProxy: env.no_proxy ?? env.NO_PROXY ?? '',
    ...{ connect: tls, requestTls: tls, proxyTls: tls },
    ...{ headersTimeout: SILENCE_MS, bodyTimeout: SILENCE_MS },
  });
}

export function parseLocation(location = ''): URL {
  const url = URL.parse(location);
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url;
  throw new Error(`the zip location "${location}" is not an http or https URL`);
}

/** Saves what a URL holds, through the workspace's proxy if it has one. */
export async function download(url: URL, path: string, host: Host): Promise<void> {
  const dispatcher = await dispatcherFor(host);
  const login = decodeURIComponent(`${url.username}:${url.password}`);
  const headers =
    login === ':' ? undefined : { authorization: `Basic ${Buffer.from(login).toString('base64')}` };
  try {
    const response = await fetch(`${url.origin}${url.pathname}${url.search}`, { dispatcher, headers });
    const body: AsyncIterable<Uint8Array> | null = response.body;
    if (response.status !== 200 || !body) throw new Error(`status ${response.status}`);
    await pipeline(async function* () {
      let received = 0;
      for await (const chunk of body) {
        received += chunk.length;
        if (received > MAX_ARCHIVE_BYTES) throw new Error(`it is larger than ${MAX_ARCHIVE_BYTES} bytes`);
        yield chunk;
      }
    }, createWriteStream(path));
  } catch (error) {
    // `fetch` says only "fetch failed"; its cause says why.
    const cause = error instanceof TypeError && error.cause ? error.cause : error;
    throw new Error(`cannot download ${url.origin}${url.pathname}: ${messageOf(cause)}`, { cause: error });
  } finally {
    await dispatcher.destroy();
  }
}
