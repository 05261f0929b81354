import { ConfigMap } from '../kind/built-in';
import { KeyMemory } from './key-memory';

it('queues a key as under way for four reconciles after it has written', () => {
  const priorities = [];
  const queue = (_, priority) => void priorities.push(priority);
  const memory = new KeyMemory(undefined, undefined, undefined, queue, undefined);
  for (const writes of [false, true, false, false, false, false]) {
    const readSet = memory.renewReadSet('key');
    if (writes) readSet.wrote(ConfigMap, { metadata: { resourceVersion: '1' } });
    readSet.end();
    memory.wake('key', { kind: ConfigMap, change: { key: 'other' } });
  }
  expect(priorities).toEqual(['fresh', 'underway', 'underway', 'underway', 'underway', 'fresh']);
});
