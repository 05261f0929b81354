import { createTestCluster, matchers } from '@evenkeel/testing';
import { expect, test } from 'vitest';
import { Greeting, greeting, greeter } from './greeter.js';

expect.extend(matchers);

test('greets', async () => {
  const cluster = createTestCluster({ controllers: [greeter] });
  await cluster.create(greeting);
  await cluster.settle();
  expect(cluster.get(Greeting, greeting)).toHaveCondition('Ready', 'True');
});
