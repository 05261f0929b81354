import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const ROOT = join(__dirname, '../..');

const FENCED = /^( *)(`{3,}|~{3,}) *(.*)\n([^]*?)^\1\2$/gm;

const within = (folder: string) => readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`);

/** Every page of the manual, as a path from the root. */
export const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...within('docs').filter((path) => path.endsWith('.md')),
  ...['packages', 'apps'].flatMap(within).map((folder) => `${folder}/README.md`),
].filter((page) => existsSync(join(ROOT, page)));

export const textOf = (page: string) => readFileSync(join(ROOT, page), 'utf8');

export const proseOf = (page: string) => textOf(page).replace(FENCED, '');

export interface Block {
  readonly language: string;
  /** Further words after the language. */
  readonly marks: readonly string[];
  readonly code: string;
}

export function blocksIn(text: string): Block[] {
  return [...text.matchAll(FENCED)].map(([, , , info, code]) => {
    const [language, ...marks] = info.split(' ');
    return { language, marks, code };
  });
}
