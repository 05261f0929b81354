// `pnpm pack:libraries FOLDER [LIBRARY...]` builds and packs libraries, with the ones that they need.
// An archive that is missing from an install would send npm to a registry, where the names are not ours.
const { execFileSync } = require('node:child_process');
const { existsSync, mkdirSync, readdirSync, rmSync } = require('node:fs');
const { resolve } = require('node:path');
const { libraries, root, withNeeds } = require('./libraries');

function run(cwd, tool, ...args) {
  try {
    execFileSync(resolve(root, 'node_modules/.bin', tool), args, { cwd, encoding: 'utf8', stdio: 'pipe' });
  } catch (cause) {
    throw new Error(`${tool} failed in ${cwd}\n${cause.stdout ?? ''}${cause.stderr ?? cause.message}`, {
      cause,
    });
  }
}

/** tsc leaves the output of a source file that has since been deleted or moved. */
function removeOrphans(folder) {
  for (const file of readdirSync(resolve(folder, 'dist'), { recursive: true })) {
    const source = file.replace(/\.(js|d\.ts)(\.map)?$/, '.ts');
    if (source !== file && !existsSync(resolve(folder, 'src', source))) rmSync(resolve(folder, 'dist', file));
  }
}

function packLibraries([destination, ...names]) {
  if (!destination || destination.startsWith('-') || libraries.has(destination.replace('@evenkeel/', ''))) {
    throw new Error('Usage: pnpm pack:libraries FOLDER [LIBRARY...]');
  }
  const chosen = withNeeds(names.length > 0 ? names : [...libraries.keys()]);
  const target = resolve(process.env.INIT_CWD ?? '.', destination);
  // Checking the types would nearly double the time. The next `pnpm build` still does it.
  run(root, 'tsc', '--build', '--noCheck', ...chosen.map((name) => libraries.get(name).folder));
  mkdirSync(target, { recursive: true });
  for (const name of chosen) {
    const { folder, manifest } = libraries.get(name);
    const archive = resolve(target, `evenkeel-${name}-${manifest.version}.tgz`);
    removeOrphans(folder);
    run(folder, 'pnpm', 'pack', '--out', archive);
    console.log(archive);
  }
}

try {
  packLibraries(process.argv.slice(2));
} catch (error) {
  console.error(`pack:libraries: ${error.message}`);
  process.exitCode = 1;
}
