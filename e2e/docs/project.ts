import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { spawnNode } from '../support';
import type { Example } from './examples';
import { textOf } from './pages';

// Inside the workspace, so that imports resolve, and under a name that git, lint and jest's search ignore.
const FOLDER = join(__dirname, 'dist');

export const sourcePath = (path: string) => join(FOLDER, path);

/** What tsc makes of an example. */
export const builtPath = (path: string) => join(FOLDER, 'built', path.replace(/ts$/, 'js'));

export function writeFile(path: string, text: string): void {
  mkdirSync(dirname(sourcePath(path)), { recursive: true });
  writeFileSync(sourcePath(path), text);
}

/** One project for all examples, with the compiler options of a new project. */
export function writeProject(examples: readonly Example[]): void {
  rmSync(FOLDER, { recursive: true, force: true });
  for (const { path, source } of examples) writeFile(path, source);
  const { compilerOptions } = JSON.parse(textOf('apps/starter/tsconfig.json'));
  const files = examples.map(({ path }) => path);
  const output = { noEmit: false, rootDir: '.', outDir: 'built' };
  const config = { compilerOptions: { ...compilerOptions, ...output }, files };
  writeFile('tsconfig.json', JSON.stringify(config));
}

export async function compile(): Promise<{ code: number | null; complaints: string }> {
  const tsc = spawnNode([require.resolve('typescript/bin/tsc'), '--project', FOLDER]);
  const { code } = await tsc.exited;
  return { code, complaints: tsc.stdout() + tsc.stderr() };
}
