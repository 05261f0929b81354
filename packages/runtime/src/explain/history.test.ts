import { ConfigMap } from '../kind/built-in';
import { NO_CAUSES } from '../reconcile/causes';
import { BUDGET_BYTES, History } from './history';

function scene() {
  let now = 0;
  const clock = { now: () => now, monotonic: () => now };
  const history = new History([{ name: 'c', declarations: { primary: { kind: ConfigMap } } }], { clock });
  const reconcile = (uid, report = {}) => {
    const call = { controller: 'c', key: `n/${uid}`, object: { metadata: { uid } }, causes: NO_CAUSES };
    // A hook that made the context's parts would cost more than the reconcile.
    Object.defineProperty(call, 'context', {
      get: () => {
        throw new Error('touched');
      },
    });
    return history.hook(call, async () => ({
      outcome: 'success',
      writes: [],
      deeds: [],
      reads: [],
      ...report,
    }));
  };
  return { history, reconcile, pass: (ms) => (now += ms) };
}

const FAILURE = { outcome: 'error', error: new Error('word '.repeat(10_000)) };
const textBytes = (history) =>
  history.entries().reduce((sum, { runs }) => sum + runs.reduce((all, { text }) => all + text.length, 0), 0);

test('no number of healthy keys pushes out one that fails', async () => {
  const { history, reconcile } = scene();
  await reconcile('failing', FAILURE);
  for (let index = 0; index < 6000; index++) await reconcile(`k${index}`, { writes: ['one'] });
  expect(['failing', 'k0', 'k5999'].map((uid) => history.get('c', uid) !== undefined)).toEqual([
    true,
    false,
    true,
  ]);
});

test('keys that fail keep to the budget too', async () => {
  const { history, reconcile } = scene();
  for (let index = 0; index < 2000; index++) await reconcile(`k${index}`, FAILURE);
  expect(history.get('c', 'k0')).toBeUndefined();
  expect(textBytes(history)).toBeLessThan(BUDGET_BYTES);
});

test('of a flood of keys that do nothing it keeps few, and later takes in more', async () => {
  const { history, reconcile, pass } = scene();
  for (let index = 0; index < 2000; index++) await reconcile(`k${index}`);
  expect(history.entries()).toHaveLength(501);
  pass(20);
  await reconcile('k1999');
  expect(history.get('c', 'k1999')).toBeDefined();
});
