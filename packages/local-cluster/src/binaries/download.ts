import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { basename } from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { messageOf } from '@evenkeel/runtime';
import type { Installation } from './installer';

const MIB = 2 ** 20;
const MAX_FILE_BYTES = 512 * MIB;
const MAX_CHECKSUM_BYTES = MIB;
const SILENCE_MS = 30_000;

type Observer = Pick<Installation, 'onProgress' | 'signal'>;

async function* chunksOf(url: string, maxBytes: number, observer: Observer): AsyncGenerator<Uint8Array> {
  const abort = new AbortController();
  const silence = setTimeout(() => abort.abort(new Error(`silent for ${SILENCE_MS / 1000} s`)), SILENCE_MS);
  const signal = AbortSignal.any([abort.signal, observer.signal ?? abort.signal]);
  try {
    const response = await fetch(url, { signal });
    const body: AsyncIterable<Uint8Array> | null = response.body;
    if (!response.ok || !body) throw new Error(`status ${response.status}`);
    const total = Number(response.headers.get('content-length'));
    let received = 0;
    let reported = 0;
    for await (const chunk of body) {
      silence.refresh();
      received += chunk.length;
      if (received > maxBytes) throw new Error(`larger than ${maxBytes / MIB} MiB`);
      const percent = total > MIB ? Math.floor((received / total) * 4) * 25 : 0;
      if (percent > reported)
        observer.onProgress(`Downloading ${basename(url)}: ${percent}% of ${Math.round(total / MIB)} MiB`);
      reported = percent;
      yield chunk;
    }
  } catch (error) {
    // `fetch` says only "fetch failed"; its cause says why.
    const cause = error instanceof TypeError && error.cause ? error.cause : error;
    throw new Error(`cannot fetch ${url}: ${messageOf(cause)}`, { cause: error });
  } finally {
    clearTimeout(silence);
    abort.abort();
  }
}

/** Reads a lone digest, or the file's line in the output of `sha256sum`. */
async function publishedDigest(url: string, file: string, observer: Observer): Promise<string> {
  for (const line of (await text(chunksOf(url, MAX_CHECKSUM_BYTES, observer))).split('\n')) {
    const [, digest, name = file] = /^([0-9a-f]{64})(?:\s+\*?(\S+))?$/.exec(line.trim()) ?? [];
    if (digest && name === file) return digest;
  }
  throw new Error(`${url} has no SHA-256 for ${file}`);
}

/** Saves a file, and throws unless it has the published SHA-256. */
export async function download(
  url: string,
  checksumUrl: string,
  path: string,
  observer: Observer,
): Promise<void> {
  const expected = await publishedDigest(checksumUrl, basename(url), observer);
  const hash = createHash('sha256');
  await pipeline(async function* () {
    for await (const chunk of chunksOf(url, MAX_FILE_BYTES, observer)) {
      hash.update(chunk);
      yield chunk;
    }
  }, createWriteStream(path));
  const actual = hash.digest('hex');
  if (actual !== expected) throw new Error(`${url} has SHA-256 ${actual}, but ${expected} is published`);
}
