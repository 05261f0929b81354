// `pnpm new FOLDER` makes a project of apps/starter, with our packages in its vendor/, and installs it.
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const { basename, dirname, join, relative, resolve, sep } = require('node:path');

const ROOT = join(__dirname, '..');
const STARTER = join(ROOT, 'apps/starter');
const FILES = ['.gitignore', 'Containerfile', 'README.md', 'package.json', 'tsconfig.json'];
const FOLDERS = ['samples', 'src'];
const SCOPE = '@evenkeel/';
const USAGE = "Usage: npx pnpm new FOLDER\nThe folder is new or empty, and its name becomes the operator's.";
/** As `defineOperator` has it, which is not built yet. */
const NAME = /^[a-z]([a-z0-9-]{0,52}[a-z0-9])?$/;

const starter = require(join(STARTER, 'package.json'));
const shellWord = (text) => (/^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

function checkFolder(folder) {
  const name = basename(folder);
  if (!NAME.test(name)) {
    throw new Error(
      `${JSON.stringify(name)} cannot name an operator. Name the folder like my-operator: ` +
        'up to 54 lower-case letters, digits and dashes, with a letter first and no dash last',
    );
  }
  // It is the default namespace too.
  if (/^(default|kube-.*)$/.test(name))
    throw new Error(`"${name}" is a namespace that Kubernetes keeps for itself. Choose another name`);
  if (['apps', 'packages'].includes(relative(ROOT, folder).split(sep)[0]))
    throw new Error(`${folder} would become part of evenkeel's own workspace. Choose another place`);
  if (!fs.existsSync(folder)) return;
  if (!fs.statSync(folder).isDirectory()) throw new Error(`${folder} is a file`);
  const [entry] = fs.readdirSync(folder).filter((entry) => entry !== '.git');
  if (entry) throw new Error(`${folder} is not empty: it holds ${JSON.stringify(entry)}`);
}

function run(cwd, command, args, stdout = 'inherit') {
  const { status, error } = spawnSync(command, args, { cwd, stdio: ['ignore', stdout, 'inherit'] });
  if (error) console.error(error.message);
  return status === 0;
}

/** The paths are relative, so that the project can be moved. */
function withArchives(dependencies, archives) {
  const archiveOf = (name) =>
    archives.find((file) => new RegExp(`^evenkeel-${name.slice(SCOPE.length)}-\\d`).test(file));
  return Object.fromEntries(
    Object.entries(dependencies).map(([name, range]) => [
      name,
      name.startsWith(SCOPE) ? `file:vendor/${archiveOf(name)}` : range,
    ]),
  );
}

/** Each file's text by its path, without what ties the starter to this workspace. */
function projectFiles(name, archives) {
  const within = (folder) => fs.readdirSync(join(STARTER, folder)).map((file) => join(folder, file));
  const read = (path) => fs.readFileSync(join(STARTER, path), 'utf8').replaceAll(starter.name, name);
  const files = Object.fromEntries([...FILES, ...FOLDERS.flatMap(within)].map((path) => [path, read(path)]));
  const change = (path, fields) =>
    (files[path] = `${JSON.stringify({ ...JSON.parse(files[path]), ...fields }, undefined, 2)}\n`);
  change('tsconfig.json', { references: undefined });
  change('package.json', {
    dependencies: withArchives(starter.dependencies, archives),
    devDependencies: withArchives(starter.devDependencies, archives),
  });
  return files;
}

function makeProject(args) {
  if (args.length === 1 && ['--help', '-h'].includes(args[0])) return console.log(USAGE);
  if (args.length !== 1 || !args[0] || args[0].startsWith('-')) throw new Error(USAGE);
  // pnpm runs a script in the checkout, wherever it was called.
  const cwd = process.env.INIT_CWD ?? process.cwd();
  const folder = resolve(cwd, args[0]);
  checkFolder(folder);
  fs.mkdirSync(folder, { recursive: true });

  console.log('Building and packing evenkeel');
  const vendor = join(folder, 'vendor');
  const ours = Object.keys({ ...starter.dependencies, ...starter.devDependencies }).filter((name) =>
    name.startsWith(SCOPE),
  );
  if (!run(ROOT, process.execPath, ['e2e/packaging/pack-libraries.js', vendor, ...ours], 'ignore')) {
    fs.rmSync(vendor, { recursive: true, force: true });
    throw new Error('no project was made');
  }
  for (const [path, text] of Object.entries(projectFiles(basename(folder), fs.readdirSync(vendor)))) {
    fs.mkdirSync(dirname(join(folder, path)), { recursive: true });
    fs.writeFileSync(join(folder, path), text, { flag: 'wx' });
  }

  console.log('Installing');
  const enter = `cd ${shellWord(args[0])}`;
  // The tools ship their binaries as packages; their install scripts only look for fallbacks.
  const flags = ['--include=dev', '--prefer-offline', '--ignore-scripts', '--no-audit', '--no-fund'];
  if (!run(folder, 'npm', ['install', ...flags, '--loglevel=error']))
    throw new Error(`the project was made, but not installed. To try again: ${enter} && npm install`);
  console.log(`\nMade ${basename(folder)}. Next:\n\n  ${enter}\n  npm test\n  npm run dev\n`);
}

try {
  makeProject(process.argv.slice(2));
} catch (error) {
  console.error(`new: ${error.message}`);
  process.exitCode = 1;
}
