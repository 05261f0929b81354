import fc from 'fast-check';
import { keyOf } from '../object/object';
import { seeded } from '../seeded.fixture';
import { parseLabelSelector, satisfiesLabels } from '../selector/labels';
import { LabelTopics } from './label-topics';
import { Store } from './store';
import { Subscriptions } from './subscriptions';

const namespace = fc.constantFrom('one', 'two');
const labels = fc.dictionary(fc.constantFrom('a', 'b'), fc.constantFrom('x', 'y', ''));
const object = fc.record({
  metadata: fc.record({ namespace, name: fc.constantFrom('p', 'q', 'r'), labels }),
});
const changes = fc.array(fc.record({ object, removes: fc.boolean() }), { maxLength: 30 });

it('keeps an index equal to a scan, whenever it was built, and drops empty buckets', () => {
  const byValues = ({ metadata }) => {
    if (metadata.labels.a === '') throw new Error('bad object');
    return Object.values(metadata.labels);
  };
  fc.assert(
    fc.property(changes, fc.nat(30), (steps, buildAt) => {
      const store = new Store(() => undefined);
      const model = new Map();
      for (const [step, { object, removes }] of steps.entries()) {
        if (step === buildAt) store.index(byValues);
        store.set(keyOf(object), removes ? undefined : object);
        model.set(keyOf(object), removes ? undefined : object);
      }
      const indexable = [...model.keys()]
        .sort()
        .map((key) => model.get(key))
        .filter((item) => item && item.metadata.labels.a !== '');
      for (const value of ['x', 'y', '']) {
        expect(store.lookup(byValues, value)).toEqual(
          indexable.filter((item) => byValues(item).includes(value)),
        );
      }
      expect(store.index(byValues).size).toBe(new Set(indexable.flatMap(byValues)).size);
    }),
    seeded(),
  );
});

it("wakes a selector's reader exactly when its answer changes", () => {
  const selector = fc.oneof(labels, fc.constantFrom('a', '!b', 'a in (x,y)', 'a=x,b!=y'));
  fc.assert(
    fc.property(changes, fc.option(namespace, { nil: undefined }), selector, (steps, within, selector) => {
      const [store, subscriptions] = [new Store(() => undefined), new Subscriptions()];
      const requirements = parseLabelSelector(selector);
      const topic = new LabelTopics().topicFor(within, requirements);
      const scan = () =>
        store
          .objectsAt(store.keys(within))
          .filter(({ metadata }) => satisfiesLabels(requirements, metadata.labels));
      let wakeups = 0;
      subscriptions.add(topic, () => wakeups++);
      for (const { object, removes } of steps) {
        const change = {
          key: keyOf(object),
          before: store.get(keyOf(object)),
          after: removes ? undefined : object,
        };
        const answer = scan();
        wakeups = 0;
        store.set(change.key, change.after);
        subscriptions.notify(change);
        const hasChanged = scan().length !== answer.length || scan().some((item, i) => item !== answer[i]);
        expect(wakeups).toBe(Number(hasChanged));
        expect(store.lookup(topic.indexer, topic.value).filter(topic.accepts)).toEqual(scan());
      }
    }),
    seeded(),
  );
});

it("finds a change's readers without asking the others", () => {
  const [subscriptions, topics] = [new Subscriptions(), new LabelTopics()];
  const asked = [];
  for (let site = 0; site < 1000; site++) {
    const topic = topics.topicFor('one', parseLabelSelector({ app: 'web', site: `s${site}` }));
    subscriptions.add({ ...topic, accepts: () => asked.push(site) > 0 }, () => undefined);
  }
  subscriptions.notify({
    key: 'one/p',
    after: { metadata: { namespace: 'one', labels: { app: 'web', site: 's7' } } },
  });
  expect(asked).toEqual([7]);
});
