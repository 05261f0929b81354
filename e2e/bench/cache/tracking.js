// Times the parts of a reconcile that must not grow with the cache, inside a contender that has synced.
// They are too quick to tell apart from outside, so this reaches into the runtime.
const { byKey } = require('../../../packages/runtime/dist/cache/subscriptions');
const { ReadSet } = require('../../../packages/runtime/dist/reconcile/read-set');

const CALLS = 20_000;
const ROUNDS = 5;

const byOwner = ({ metadata }) => [metadata.ownerReferences[0].uid];

function timeTracking(informer) {
  const { store, subscriptions } = informer;
  const pods = store.keys().map((key) => ({ key, pod: store.get(key), readSet: undefined }));
  const microseconds = (action) => {
    const rounds = Array.from({ length: ROUNDS }, () => {
      const startedAt = performance.now();
      for (let call = 0; call < CALLS; call++) action(pods[call % pods.length]);
      return ((performance.now() - startedAt) * 1000) / CALLS;
    });
    // The least disturbed by compiling and collecting.
    return Math.min(...rounds);
  };

  const lookup = microseconds(({ pod }) => store.lookup(byOwner, byOwner(pod)[0]));
  const tracking = microseconds((entry) => {
    entry.readSet?.cancel();
    entry.readSet = new ReadSet(entry.key, () => undefined);
    entry.readSet.add(informer, { indexer: byKey, value: entry.key });
    entry.readSet.add(informer, { indexer: byKey, value: `${entry.key}-absent` });
    entry.readSet.add(informer, { indexer: byOwner, value: byOwner(entry.pod)[0] });
    entry.readSet.end();
  });
  const wakeUp = microseconds(({ key, pod }) => subscriptions.notify({ key, before: pod, after: pod }));
  return { lookup, tracking, wakeUp };
}

module.exports = { timeTracking };
