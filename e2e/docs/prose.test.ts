import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { examplesOf } from './examples';
import { PAGES, proseOf, ROOT, textOf } from './pages';

/** Inline links and link definitions, but not those to other sites. */
function linksOf(page: string): string[] {
  const prose = proseOf(page).replace(/`[^`\n]*`/g, 'code');
  return [...prose.matchAll(/\]\(([^)\s]+)|^\[.+\]: +(\S+)/gm)]
    .map(([, inline, defined]) => inline ?? defined)
    .filter((link) => !/^[a-z]+:/.test(link));
}

/** As GitHub names them. */
function anchorsOf(page: string): string[] {
  return [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function resolves(page: string, link: string): boolean {
  const [file, anchor] = link.split('#');
  const target = file ? join(dirname(page), file) : page;
  return existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor));
}

test('every relative link leads to a file, and to a heading if it names one', () => {
  expect(resolves('README.md', 'docs/runtime.md#no-such-heading')).toBe(false);
  const broken = PAGES.flatMap((page) =>
    linksOf(page)
      .filter((link) => !resolves(page, link))
      .map((link) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test('the README lists every page', () => {
  expect(PAGES.filter((page) => page.startsWith('docs/') && !linksOf('README.md').includes(page))).toEqual(
    [],
  );
});

test('each message on the troubleshooting page is in the source', () => {
  const source = ['runtime', 'testing', 'local-cluster']
    .map((name) => `packages/${name}/src`)
    .flatMap((folder) =>
      readdirSync(join(ROOT, folder), { recursive: true }).map((file) => `${folder}/${file}`),
    )
    .filter((file) => /(?<!\.test|\.fixture)\.ts$/.test(file))
    .map(textOf)
    .join('\n');
  const messages = [...proseOf('docs/troubleshooting.md').matchAll(/^\| `(.+?)` +\|/gm)].map(
    ([, text]) => text,
  );
  const patternOf = (message: string) =>
    new RegExp(
      message
        .replace(/[.*+?^${}()|[\]\\]/g, '\\$&')
        .replace(/^…|…$/g, '')
        .replaceAll('…', '.*'),
    );
  expect(messages.length).toBeGreaterThan(20);
  expect(messages.filter((message) => !patternOf(message).test(source))).toEqual([]);
});

test("the architecture page names the runtime's folders, and walks through files that exist", () => {
  const src = join(ROOT, 'packages/runtime/src');
  const named = (pattern: RegExp) =>
    [...proseOf('docs/architecture.md').matchAll(pattern)].map(([, it]) => it);
  const folders = readdirSync(src, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  expect(named(/`(\w+)\/`/g).sort()).toEqual(folders.map(({ name }) => name).sort());
  const walk = named(/^\d+\. `(.+?\.ts)`/gm);
  expect(walk.filter((file) => existsSync(join(src, file)))).toHaveLength(10);
});

test('a block of script cannot escape the examples by its indentation, fence or language', () => {
  const paths = (text: string) => examplesOf('page.md', text).map(({ path }) => path);
  expect(paths('- item\n\n  ```ts\n  one();\n  ```\n\n~~~ts\nawait two();\n~~~\n')).toEqual([
    'page/1.ts',
    'page/2.mts',
  ]);
  expect(() => paths('```js\none();\n```\n')).toThrow('nothing runs');
});
