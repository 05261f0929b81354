import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineOperator } from '@evenkeel/operator';
import { spawnNode } from '../support';
import { root } from './libraries';

// What `pnpm new` refuses. installed/starter.test.ts has what it makes.

let cwd: string;
beforeEach(() => void (cwd = fs.mkdtempSync(join(tmpdir(), 'new-'))));
afterEach(() => fs.rmSync(cwd, { recursive: true }));

async function refusal(...args: string[]): Promise<string> {
  const before = fs.readdirSync(cwd, { recursive: true });
  const run = spawnNode([join(root, 'scripts/new.js'), ...args], { env: { INIT_CWD: cwd } });
  expect(await run.exited).toMatchObject({ code: 1 });
  expect(fs.readdirSync(cwd, { recursive: true })).toEqual(before);
  return run.stderr();
}

function occupy(name: string) {
  fs.mkdirSync(join(cwd, name));
  fs.writeFileSync(join(cwd, name, 'package.json'), 'mine');
}

test.each([[[]], [['']], [['my', 'operator']], [['--force']]])(
  'the arguments %j get the usage',
  async (args) => {
    expect(await refusal(...args)).toContain('Usage: npx pnpm new FOLDER');
  },
);

test.each(['MyOperator', 'my operator', 'my_operator', '3d', 'shop-', 'a.b', "it's", 'a'.repeat(55)])(
  'the name %j is refused, as defineOperator would',
  async (name) => {
    expect(await refusal(`parent/${name}`)).toContain(`${JSON.stringify(name)} cannot name an operator`);
    expect(() => defineOperator({ name, controllers: [] })).toThrow("An operator's name");
  },
);

test.each(['a', 'k8s-shop', 'a'.repeat(54)])(
  'the name %j is good, and its files are not touched',
  async (name) => {
    expect(defineOperator({ name, controllers: [] }).name).toBe(name);
    occupy(name);
    expect(await refusal(`./${name}/`)).toBe(
      `new: ${join(cwd, name)} is not empty: it holds "package.json"\n`,
    );
    expect(fs.readFileSync(join(cwd, name, 'package.json'), 'utf8')).toBe('mine');
  },
);

test("a file, a namespace of Kubernetes' own and a place in the workspace are refused", async () => {
  fs.writeFileSync(join(cwd, 'shop'), '');
  expect(await refusal('shop')).toContain('shop is a file');
  expect(await refusal('shop/operator')).toContain('not a directory');
  expect(await refusal('kube-system')).toContain('a namespace that Kubernetes keeps for itself');
  expect(await refusal(join(root, 'packages/shop'))).toContain("evenkeel's own workspace");
});
