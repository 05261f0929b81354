import { createWriteStream } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { messageOf } from '@evenkeel/runtime';
import {
  followRedirects,
  proxyFor,
  proxySettingsIn,
  readTextFile,
  systemAuthorities,
  upTo,
  webGet,
} from '@evenkeel/runtime/internal';
import type { Host } from '../host';

const MAX_ARCHIVE_BYTES = 2 * 2 ** 30;
const MAX_REDIRECTS = 20;
const SILENCE_MS = 120_000;

async function certificatesOf({ env, certificatesFolder }: Host): Promise<string[]> {
  const names = (await readdir(certificatesFolder).catch(() => [])).filter((name) =>
    /\.(crt|pem)$/.test(name),
  );
  const mounted = await Promise.all(names.map((name) => readTextFile(join(certificatesFolder, name))));
  return [...(await systemAuthorities(env)), ...mounted];
}

export function parseLocation(location = ''): URL {
  const url = URL.parse(location);
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url;
  throw new Error(`the zip location "${location}" is not an http or https URL`);
}

/** Saves what a URL holds, through the workspace's proxy if it has one. */
export async function download(url: URL, path: string, host: Host): Promise<void> {
  const [certificates, proxies] = [await certificatesOf(host), proxySettingsIn(host.env)];
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), SILENCE_MS);
  const read = (body: AsyncIterable<Buffer>): Promise<void> =>
    pipeline(async function* () {
      for await (const chunk of upTo(MAX_ARCHIVE_BYTES, body)) {
        timer.refresh();
        yield chunk;
      }
    }, createWriteStream(path));
  try {
    const { status } = await followRedirects(url.href, MAX_REDIRECTS, (next) =>
      webGet(next, { proxy: proxyFor(next, proxies), certificates, signal: silence.signal, read }),
    );
    if (status !== 200) throw new Error(`status ${status}`);
  } catch (cause) {
    const reason = silence.signal.aborted
      ? `nothing came for ${SILENCE_MS / 1000} seconds`
      : messageOf(cause);
    throw new Error(`cannot download ${url.origin}${url.pathname}: ${reason}`, { cause });
  } finally {
    clearTimeout(timer);
  }
}
