/* global expect, test */
import { createTestCluster } from '@evenkeel/testing';
import { Greeting, greeting, greeter } from './greeter.js';

test('greets', async () => {
  const cluster = createTestCluster({ controllers: [greeter] });
  await cluster.create(greeting);
  await cluster.settle();
  expect(cluster.get(Greeting, greeting)).toHaveCondition('Ready', 'True');
});
