import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { spawnNode } from './processes';

const compilerOptions = {
  module: 'node20',
  types: ['node'],
  strict: true,
  noUncheckedIndexedAccess: true,
  noUnusedLocals: true,
  declaration: true,
  stripInternal: true,
  skipLibCheck: true,
};

/** Compiles modules against the built packages, and resolves to the compiler's complaints. */
export async function complaintsAbout(modules: Readonly<Record<string, string>>): Promise<string> {
  // Inside the workspace, so that imports resolve, and under a name that git, lint and jest's search ignore.
  const parent = join(__dirname, 'dist');
  mkdirSync(parent, { recursive: true });
  const folder = mkdtempSync(join(parent, 'project-'));
  try {
    const config = JSON.stringify({ compilerOptions, files: Object.keys(modules) });
    for (const [name, text] of Object.entries({ ...modules, 'tsconfig.json': config }))
      writeFileSync(join(folder, name), text);
    const tsc = spawnNode([require.resolve('typescript/bin/tsc'), '--project', folder]);
    const { code } = await tsc.exited;
    return tsc.stdout() + tsc.stderr() + (code === 0 ? '' : `exit code ${code}`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
