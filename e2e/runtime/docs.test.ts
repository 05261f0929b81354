import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigMap } from '@evenkeel/runtime';
import { createTestCluster } from '@evenkeel/testing';

// Inside the workspace, so that the example's imports resolve.
const folder = mkdtempSync(join(__dirname, 'example-'));
afterAll(() => rmSync(folder, { recursive: true }));

it('compiles and runs the example in docs/runtime.md', async () => {
  const [, example] = /```ts\n(.*?)```/s.exec(readFileSync(join(__dirname, '../../docs/runtime.md'), 'utf8'));
  const file = join(folder, 'website.ts');
  writeFileSync(file, example);
  const flags = [
    '--ignoreConfig',
    '--noEmit',
    '--strict',
    '--skipLibCheck',
    '--module',
    'node20',
    '--types',
    'node',
  ];
  execFileSync(process.execPath, [require.resolve('typescript/bin/tsc'), ...flags, file], {
    stdio: 'inherit',
  });

  const { Website, websiteController } = jest.requireActual(file);
  const cluster = createTestCluster({ controllers: [websiteController()] });
  const namespace = 'default';
  const site = await cluster.create(
    Website.manifest({ metadata: { namespace, name: 'blog' }, spec: { title: 'Hi', theme: 'dark' } }),
  );
  await cluster.settle();
  expect(cluster.get(Website, site)).toHaveCondition('Ready', 'False');

  await cluster.create(
    ConfigMap.manifest({ metadata: { namespace, name: 'dark' }, data: { css: 'body {}' } }),
  );
  await cluster.settle();
  expect(cluster.get(Website, site)).toHaveCondition('Ready', 'True');
  expect(cluster.get(ConfigMap, { namespace, name: 'blog-page' }).data).toEqual({
    title: 'Hi',
    css: 'body {}',
  });
});
