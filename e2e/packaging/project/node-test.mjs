import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ConfigMap } from '@evenkeel/runtime';
import { createTestCluster } from '@evenkeel/testing';
import { greeting, greeter } from './greeter.js';

test('greets', async () => {
  const cluster = createTestCluster({ controllers: [greeter] });
  await cluster.create(greeting);
  await cluster.settle();
  assert.deepEqual(cluster.get(ConfigMap, greeting).data, { text: 'Hello, world' });
  await cluster.checkIdempotence();
});
