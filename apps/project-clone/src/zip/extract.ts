import { on } from 'node:events';
import { constants, createWriteStream } from 'node:fs';
import { mkdir, readdir, realpath, symlink } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { Entry, open, type Options, type ZipFile } from 'yauzl';
import { confine, isWithin } from '../confine';

export interface Limits {
  readonly entries: number;
  /** Of all entries, unpacked. yauzl holds each entry to the size that it declares. */
  readonly bytes: number;
}

const LIMITS: Limits = { entries: 500_000, bytes: 8 * 2 ** 30 };
const MAX_LINK_BYTES = 4096;

const openZip = promisify<string, Options, ZipFile>(open);

function modeOf(entry: Entry): number {
  return entry.externalFileAttributes >>> 16;
}

function isLink(entry: Entry): boolean {
  return (modeOf(entry) & constants.S_IFMT) === constants.S_IFLNK;
}

async function entriesOf(zip: ZipFile, limits: Limits): Promise<Entry[]> {
  if (zip.entryCount > limits.entries) throw new Error(`the archive has more than ${limits.entries} entries`);
  const entries: Entry[] = [];
  const events: AsyncIterable<unknown[]> = on(zip, 'entry', { close: ['end'] });
  zip.readEntry();
  for await (const [entry] of events) {
    if (entry instanceof Entry) entries.push(entry);
    zip.readEntry();
  }
  if (entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > limits.bytes)
    throw new Error(`the archive unpacks to more than ${limits.bytes} bytes`);
  return entries;
}

async function write(zip: ZipFile, entry: Entry, folder: string): Promise<void> {
  const path = await confine(folder, entry.fileName);
  const isFolder = entry.fileName.endsWith('/');
  await mkdir(isFolder ? path : dirname(path), { recursive: true });
  if (isFolder) return;
  const content = await promisify<Entry, Readable>(zip.openReadStream.bind(zip))(entry);
  if (!isLink(entry)) {
    // The group may write, because OpenShift runs each container as an arbitrary member of it.
    const mode = modeOf(entry) & constants.S_IXUSR ? 0o775 : 0o664;
    return pipeline(content, createWriteStream(path, { mode }));
  }
  if (entry.uncompressedSize > MAX_LINK_BYTES) throw new Error(`the link "${entry.fileName}" is too long`);
  const target = await text(content);
  if (!isWithin(await realpath(folder), resolve(await realpath(dirname(path)), target)))
    throw new Error(`the link "${entry.fileName}" leads out of its folder`);
  return symlink(target, path);
}

/** Unpacks into a new folder. Returns that folder, or the lone directory that it holds. */
export async function extract(archive: string, folder: string, limits = LIMITS): Promise<string> {
  await mkdir(folder);
  const zip = await openZip(archive, { lazyEntries: true, autoClose: false });
  try {
    const entries = await entriesOf(zip, limits);
    // Links come last, so that no file is ever written through one.
    for (const entry of [...entries.filter((one) => !isLink(one)), ...entries.filter(isLink)])
      await write(zip, entry, folder);
  } finally {
    zip.close();
  }
  const [first, ...others] = await readdir(folder, { withFileTypes: true });
  return first?.isDirectory() && others.length === 0 ? join(folder, first.name) : folder;
}
