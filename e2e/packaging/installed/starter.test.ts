import { copyFileSync, readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { readYaml } from '@evenkeel/runtime';
import { root } from '../libraries';
import { scratchFolder, Shell } from './shell.fixture';

const scratch = scratchFolder();
const made = new Shell(join(scratch, "Ann's projects/shop-operator"));
let printed: string;

beforeAll(async () => {
  await made.run('git', 'init', '--quiet');
  // pnpm runs the script in the root, and the path must count from here.
  const inCheckout = new Shell(join(root, 'docs'));
  printed = await inCheckout.run('npx', 'pnpm', 'new', relative(inCheckout.folder, made.folder));
});

test('`new` says how to go on, in words that a shell takes', async () => {
  const [enter] = /cd .*/.exec(printed);
  expect(await new Shell(join(root, 'docs')).run('sh', '-c', `${enter} && pwd -P`)).toBe(`${made.folder}\n`);
});

test('npm test passes', async () => {
  expect(await made.run('npm', 'test')).toMatch(/Tests: +3 passed, 3 total/);
});

test('npm run dev settles the sample', async () => {
  expect(await made.run('npm', 'run', 'dev', '--', '--once')).toMatch(/✓ website\/blog +Ready +Serving/);
});

test('npm run manifests prints an installation that is named after the folder', async () => {
  const objects = readYaml(await made.run('npm', 'run', '--silent', 'manifests'));
  const byKind = Object.fromEntries(objects.map((object) => [object.kind, object]));
  expect(byKind).toMatchObject({
    CustomResourceDefinition: { metadata: { name: 'websites.example.dev' } },
    ValidatingWebhookConfiguration: { webhooks: [{ name: 'validate.websites.example.dev' }] },
    Deployment: {
      metadata: { name: 'shop-operator', namespace: 'shop-operator' },
      spec: { replicas: 2, template: { spec: { containers: [{ image: 'shop-operator:0.1.0' }] } } },
    },
  });
});

test('npm run build makes one file that needs nothing else, and does the same', async () => {
  await made.run('npm', 'run', 'build');
  const alone = new Shell(join(scratch, 'alone'));
  copyFileSync(join(made.folder, 'dist/main.js'), join(alone.folder, 'main.js'));
  expect(await alone.run('node', 'main.js', 'manifests')).toBe(
    await made.run('npm', 'run', '--silent', 'manifests'),
  );
});

test('a clone of it works elsewhere, with the original gone', async () => {
  await made.run('git', 'add', '.');
  await made.run('git', '-c', 'user.name=Ann', '-c', 'user.email=ann@example.test', 'commit', '-qm', 'Start');
  for (const file of (await made.run('git', 'ls-files')).trim().split('\n')) {
    expect(file).not.toMatch(/^(dist|node_modules)/);
    const text = readFileSync(join(made.folder, file), 'utf8');
    expect([root, scratch, 'website-operator'].filter((word) => text.includes(word))).toEqual([]);
  }
  const clone = new Shell(join(scratch, 'clone'));
  await clone.run('git', 'clone', '--quiet', made.folder, '.');
  rmSync(made.folder, { recursive: true });
  await clone.run('npm', 'ci', '--prefer-offline');
  expect(await clone.run('npm', 'test')).toMatch(/Tests: +3 passed, 3 total/);
});
