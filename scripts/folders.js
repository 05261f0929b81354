// Checks that the folders of each package and app import one another in one direction. Type imports count; tests do not.
// Usage: node scripts/folders.js [ROOT]
const { existsSync, readdirSync, readFileSync } = require('node:fs');
const { join, posix, sep } = require('node:path');
const { preProcessFile } = require('typescript');

/** Top to bottom. What is in a row may import from that row and from those below it. */
const ROWS = {
  'packages/runtime': [
    ['index.ts', 'internal.ts'],
    ['manager', 'manifests'],
    ['explain', 'tracing'],
    ['controller'],
    ['reconcile'],
    ['definition'],
    ['election', 'admission', 'access', 'events', 'queue'],
    ['cache'],
    ['client'],
    ['transport', 'codec', 'kubeconfig', 'server'],
    [
      'kind',
      'object',
      'selector',
      'value',
      'time',
      'log',
      'metrics',
      'errors.ts',
      'environment.ts',
      'hook.ts',
      'libraries',
    ],
  ],
};

const ENTRY_POINTS = ['index.ts', 'internal.ts', 'main.ts'];

/** The files directly in `src/` are one folder, apart from the entry points, which stand above everything. */
const folderOf = (file) => (ENTRY_POINTS.includes(file) ? file : `${posix.dirname(file)}/`);
const topOf = (file) => file.split('/')[0];
const withSubFolders = (file) => (file.includes('/') ? `${topOf(file)}/` : folderOf(file));

function sourceFiles(src) {
  return readdirSync(src, { recursive: true })
    .map((file) => file.replaceAll(sep, '/'))
    .filter((file) => /(?<!\.test|\.fixture)\.ts$/.test(file))
    .sort();
}

function importsAmong(files, src) {
  return files.flatMap((from) =>
    preProcessFile(readFileSync(join(src, from), 'utf8'), true, true)
      .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
      .map(({ fileName }) => posix.join(posix.dirname(from), fileName).replace(/\.js$/, ''))
      .flatMap(
        (path) => files.find((file) => file === `${path}.ts` || file === posix.join(path, 'index.ts')) ?? [],
      )
      .map((to) => ({ from, to })),
  );
}

/** The fewest imports that lead out of `start` and back into it, if any do. */
function shortestCircle(start, imports, place) {
  const ways = new Map([[start, []]]);
  for (const [here, way] of ways) {
    for (const step of imports) {
      const next = place(step.to);
      if (place(step.from) !== here || next === here) continue;
      if (next === start) return [...way, step];
      if (!ways.has(next)) ways.set(next, [...way, step]);
    }
  }
}

function circles(files, imports, place) {
  return [...new Set(files.map(place))].flatMap((start) => {
    const steps = shortestCircle(start, imports, place)?.map(({ from, to }) => `\n    ${from} imports ${to}`);
    return steps === undefined ? [] : `a circle of folders:${steps.sort().join('')}`;
  });
}

function outOfOrder(files, imports, rows) {
  const rowOf = (file) => rows.findIndex((row) => row.includes(topOf(file)));
  return [
    ...files
      .filter((file) => rowOf(file) < 0)
      .map((file) => `${topOf(file)} has no row in scripts/folders.js`),
    ...imports
      .filter(({ from, to }) => rowOf(to) >= 0 && rowOf(to) < rowOf(from))
      .map(({ from, to }) => `${from} imports ${to}, which is in a row above it`),
  ];
}

function problemsIn(root, project) {
  const src = join(root, project, 'src');
  if (!existsSync(src)) return [];
  const files = sourceFiles(src);
  const imports = importsAmong(files, src);
  const problems = new Set([
    ...circles(files, imports, folderOf),
    ...circles(files, imports, withSubFolders),
    ...(project in ROWS ? outOfOrder(files, imports, ROWS[project]) : []),
  ]);
  return [...problems].map((problem) => `${project}/src: ${problem}`);
}

const root = process.argv[2] ?? join(__dirname, '..');
const problems = ['packages', 'apps']
  .flatMap((group) => readdirSync(join(root, group)).map((name) => `${group}/${name}`))
  .flatMap((project) => problemsIn(root, project));
for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
