import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import { devDependencies } from '../../../package.json';
import { ensureTool } from '../../support';
import { libraries, root, withNeeds } from '../libraries';
import { checkout, scratchFolder, Shell } from './shell.fixture';

const scratch = scratchFolder();
const names = [...libraries.keys()];
const entryPoints = [...libraries.values()].flatMap(({ manifest }) =>
  Object.keys(manifest.exports)
    .filter((path) => path !== './package.json')
    .map((path) => manifest.name + path.slice(1)),
);
const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), 'utf8'));

function readmeExamples(): Record<string, string | undefined> {
  const exampleIn = (folder: string) =>
    /^```ts\n(.*?)^```$/ms.exec(readFileSync(join(folder, 'README.md'), 'utf8'))?.[1];
  return Object.fromEntries([...libraries].map(([name, { folder }]) => [`${name}.mts`, exampleIn(folder)]));
}

/** Packs as docs/installing.md says, and resolves to the archives. */
async function pack(folder: string, ...wanted: string[]): Promise<string[]> {
  await checkout.run('node_modules/.bin/pnpm', 'pack:libraries', join(scratch, folder), ...wanted);
  return readdirSync(join(scratch, folder)).map((file) => join(scratch, folder, file));
}

async function projectWith(folder: string, specs: string[], node = process.execPath): Promise<Shell> {
  const project = new Shell(join(scratch, folder), [dirname(node)]);
  cpSync(join(__dirname, 'project'), project.folder, { recursive: true });
  await project.install(...specs);
  return project;
}

let archives: string[];
let cluster: LocalCluster;
const projects: Record<string, Shell> = {};

beforeAll(async () => {
  archives = await pack('all');
  const specs = [...archives, `typescript@${devDependencies.typescript}`];
  [projects[1], projects[2]] = await Promise.all([
    projectWith('client-node-1', specs),
    ensureTool('node').then((node) =>
      projectWith('client-node-2', [...specs, '@kubernetes/client-node@2'], node),
    ),
  ]);
  cluster = await startLocalCluster();
});
afterAll(() => cluster?.stop());

describe.each([
  { major: 1, node: process.versions.node },
  { major: 2, node: '24.' },
])('with client-node $major on Node $node', ({ major, node }) => {
  test.concurrent('every entry point gives the same exports to require and import', async () => {
    const expected = entryPoints.map((entry) => `${entry} ok\n`).join('');
    expect(await projects[major].run('node', 'load.mjs', ...entryPoints)).toBe(expected);
  });

  test.concurrent('the runtime shares that client-node, and reconciles on a real API server', async () => {
    const project = projects[major];
    const copies = JSON.parse(
      await project.run('npm', 'query', '--loglevel=error', '#@kubernetes/client-node'),
    );
    expect(copies).toMatchObject([{ version: expect.stringMatching(`^${major}\\.`) }]);
    const command = [`KUBECONFIG=${cluster.kubeconfigPath}`, 'node', 'live.cjs', `from-${major}`];
    expect(await project.run('env', ...command)).toContain(`Hello, world from Node ${node}`);
  });

  test.concurrent('the types compile as CommonJS and as ESM, strictly, without skipLibCheck', async () => {
    const project = projects[major];
    const imports = entryPoints.map((entry, index) => `export * as entry${index} from '${entry}';\n`);
    const source = readFileSync(join(project.folder, 'typed.ts'), 'utf8') + imports.join('');
    const files = { 'all.cts': source, 'all.mts': source, ...readmeExamples() };
    for (const [file, text] of Object.entries(files)) writeFileSync(join(project.folder, file), text);
    const options =
      `--strict --exactOptionalPropertyTypes --noUncheckedIndexedAccess --module node16 --lib es2023
      --types node --declaration --emitDeclarationOnly --outDir out`.split(/\s+/);
    expect(await project.run('node_modules/.bin/tsc', ...options, ...Object.keys(files))).toBe('');
  });
});

test.concurrent.each(names)('%s passes publint and are-the-types-wrong', async (name) => {
  const archive = join(scratch, 'all', `evenkeel-${name}-${libraries.get(name).manifest.version}.tgz`);
  expect(await checkout.run('e2e/node_modules/.bin/publint', '--strict', archive)).toContain('All good');
  const report = await checkout.run('e2e/node_modules/.bin/attw', '--no-definitely-typed', archive);
  expect(report).toContain('No problems found');
});

test.each(names)('%s has a README, the licence, no tests, and maps that lead to its sources', (name) => {
  const folder = join(projects[1].folder, 'node_modules/@evenkeel', name);
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(
    (file) => !file.startsWith('node_modules'),
  );
  expect(readFileSync(join(folder, 'README.md'), 'utf8')).toContain(`# @evenkeel/${name}`);
  expect(readFileSync(join(folder, 'LICENSE'), 'utf8')).toBe(readFileSync(join(root, 'LICENSE'), 'utf8'));
  expect(files.filter((file) => /\.(test|fixture)\.|tsbuildinfo/.test(file))).toEqual([]);

  const compiled = files.filter((file) => /^dist.*\.(js|d\.ts)$/.test(file));
  expect(compiled).toContain('dist/index.js');
  const broken = compiled.filter((file) => {
    const [source] = readJson(folder, `${file}.map`).sources;
    const path = join(folder, dirname(file), source);
    const reachesOut = /import\(["'][^"']*node_modules/.test(readFileSync(join(folder, file), 'utf8'));
    return reachesOut || !relative(folder, path).startsWith('src') || !existsSync(path);
  });
  expect(broken).toEqual([]);
});

test('no controller needs another, but che, which builds on two; only one needs the operator package', () => {
  const isController = (name: string) => name.endsWith('-controller');
  const extras = names.filter(isController).flatMap((name) =>
    withNeeds([name])
      .filter((other) => other !== name && !['runtime', 'devworkspace-api', 'devfile'].includes(other))
      .map((other) => `${name} needs ${other}`),
  );
  expect(extras).toEqual([
    'che-controller needs installer-controller',
    'che-controller needs workspace-controller',
    'webhook-config-controller needs local-cluster',
    'webhook-config-controller needs operator',
  ]);
});

test.concurrent('one controller installs with the runtime alone', async () => {
  const project = await projectWith('one', await pack('inflight', 'inflight-check-controller'));
  const installed = readdirSync(join(project.folder, 'node_modules/@evenkeel'));
  expect(installed).toEqual(['inflight-check-controller', 'runtime']);
  const entry = '@evenkeel/inflight-check-controller';
  expect(await project.run('node', 'load.mjs', entry)).toBe(`${entry} ok\n`);
});
