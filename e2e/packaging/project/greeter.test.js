/* global expect, test */
const { createTestCluster } = require('@evenkeel/testing');
const { Greeting, greeting, greeter } = require('./greeter');

test('greets', async () => {
  const cluster = createTestCluster({ controllers: [greeter] });
  await cluster.create(greeting);
  await cluster.settle();
  expect(cluster.get(Greeting, greeting)).toHaveCondition('Ready', 'True');
});
