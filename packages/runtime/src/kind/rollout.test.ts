import { isRolledOut } from './rollout';

const done = { observedGeneration: 2, replicas: 2, updatedReplicas: 2, readyReplicas: 1 };

test.each([
  ['one of its new pods is ready', done, true],
  ['no pod is ready', { ...done, readyReplicas: undefined }, false],
  ['the status is about the last spec', { ...done, observedGeneration: 1 }, false],
  ['the ready pod may be an old one', { ...done, updatedReplicas: 1 }, false],
  ['it has no status', undefined, false],
])('a changed Deployment, when %s', (_, status, expected) => {
  expect(isRolledOut({ metadata: { generation: 2 }, status })).toBe(expected);
});

test('a new Deployment needs only a ready pod, and an absent one is not rolled out', () => {
  expect(isRolledOut({ metadata: { generation: 1 }, status: { readyReplicas: 1 } })).toBe(true);
  expect(isRolledOut(undefined)).toBe(false);
});
