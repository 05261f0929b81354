import { ConfigMap } from '../kind/built-in';
import { describeCause, MAX_WHOLE_CHANGES, PendingCauses } from './causes';

const added = (key, version = '1') => ({
  kind: ConfigMap,
  change: { key, version, after: { data: 'body' } },
});

test('a backlog keeps only so many objects alive, and still knows what woke each key first', () => {
  const pending = new PendingCauses();
  for (let index = 0; index < MAX_WHOLE_CHANGES; index++) pending.add(`k${index}`, added('n/a'));
  const first = added('n/b');
  for (const cause of [first, first, added('n/b', '2')]) pending.add('late', cause);
  const { list, omitted } = pending.take('late');
  expect([list.map((cause) => describeCause(cause)), omitted]).toEqual([['ConfigMap n/b added'], 1]);
  expect(JSON.stringify(list)).not.toContain('body');

  pending.take('k0');
  pending.add('late', first);
  expect(pending.take('late').list).toEqual([first]);
});
