import { blocksIn, textOf } from './pages';

/** One TypeScript file, made of a page's blocks. docs/contributing.md gives the rules. */
export interface Example {
  /** Such as `docs/tutorial/src/website.ts` or `docs/workspaces/1.mts`. */
  readonly path: string;
  source: string;
}

const SCRIPT = /^(typescript|javascript|[cm]?[jt]sx?)$/i;
const FILE_NAME = /^\/\/ ([\w/.-]+\.ts)\n/;
const TOP_LEVEL_AWAIT = /^((export )?(const|let) .* = )?await /m;

export function examplesOf(page: string, text = textOf(page)): Example[] {
  const examples: Example[] = [];
  const scripts = blocksIn(text).filter(({ language }) => SCRIPT.test(language));
  for (const [index, { language, marks, code }] of scripts.entries()) {
    if (language !== 'ts') throw new Error(`${page} has a "${language}" block, which nothing runs: use "ts"`);
    const previous = examples.at(-1);
    if (previous && marks.includes('continued')) {
      previous.source += `\n${code}`;
    } else {
      const name = FILE_NAME.exec(code)?.[1] ?? `${index + 1}.${TOP_LEVEL_AWAIT.test(code) ? 'mts' : 'ts'}`;
      const path = `${page.replace(/\.md$/, '')}/${name}`;
      if (examples.some((other) => other.path === path)) throw new Error(`${page} has ${name} twice`);
      examples.push({ path, source: code });
    }
  }
  return examples;
}

export const declaresTests = ({ source }: Example) => /^test\(/m.test(source);
