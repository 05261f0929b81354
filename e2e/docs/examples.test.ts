import { devWorkspaceCrds } from '@evenkeel/devworkspace-api';
import { type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import { type Spawned, spawnNode } from '../support';
import type { Check, Checks } from './checks/check';
import { controllerChecks } from './checks/controllers';
import { operatorChecks } from './checks/operator';
import { readmeChecks } from './checks/readmes';
import { runtimeChecks } from './checks/runtime';
import { declaresTests, examplesOf } from './examples';
import { PAGES, textOf } from './pages';
import { builtPath, compile, sourcePath, writeProject } from './project';

const TUTORIAL = 'docs/tutorial.md';

// A package's README may repeat an example from its page word for word.
const examples = PAGES.filter((page) => page !== TUTORIAL)
  .flatMap((page) => examplesOf(page))
  .filter(({ source }, index, all) => all.findIndex((other) => other.source === source) === index);
const checks: Checks = { ...runtimeChecks, ...operatorChecks, ...controllerChecks, ...readmeChecks };
const testPaths = examples.filter(declaresTests).map(({ path }) => path);

writeProject(examples);

let compiling: ReturnType<typeof compile>;
let cluster: LocalCluster;

beforeAll(async () => {
  compiling = compile();
  cluster = await startLocalCluster({ crds: devWorkspaceCrds() });
}, 600_000);
afterAll(() => Promise.all([cluster?.stop(), compiling]));

test('every example is run by a test, and every check has its example', () => {
  expect([...testPaths, ...Object.keys(checks)].sort()).toEqual(examples.map(({ path }) => path).sort());
  for (const runner of Object.values(checks).filter((check) => typeof check === 'string'))
    expect(testPaths.includes(runner) || typeof checks[runner] === 'function').toBe(true);
});

test("the tutorial shows the starter's own files, which have tests of their own", () => {
  const shown = examplesOf(TUTORIAL);
  expect(shown).toHaveLength(3);
  for (const { path, source } of shown) {
    const file = path.replace('docs/tutorial/', '');
    expect(source).toBe(`// ${file}\n${textOf(`apps/starter/${file}`)}`);
  }
});

describe.each(testPaths)('%s', (path) => void jest.requireActual(sourcePath(path)));

test('every example compiles', async () => {
  expect(await compiling).toEqual({ code: 0, complaints: '' });
});

async function runCheck(ownPath: string, check: Check) {
  await compiling;
  const programs: Spawned[] = [];
  try {
    await check({
      cluster,
      load: () => jest.requireActual(sourcePath(ownPath)),
      start({ path = ownPath, args = [], kubeconfig = cluster.kubeconfigPath } = {}) {
        const program = spawnNode([builtPath(path), ...args], { env: { KUBECONFIG: kubeconfig } });
        programs.push(program);
        return program;
      },
    });
  } finally {
    await Promise.all(programs.map((program) => program.stop('SIGKILL')));
  }
}

describe('does what its page says:', () => {
  for (const [path, check] of Object.entries(checks))
    if (typeof check === 'function') test.concurrent(path, () => runCheck(path, check), 300_000);
});
