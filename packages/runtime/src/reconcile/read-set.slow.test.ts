import fc from 'fast-check';
import { ConfigMap, defineIndex } from '../index';
import { seeded } from '../seeded.fixture';
import { at, configMap, running, Site, site } from './site.fixture';

it('a reconciler misses no change, even in the middle of a reconcile or behind a late watch', async () => {
  const byColour = defineIndex(ConfigMap, ({ data }) => data.colour);
  const names = (objects) => objects.map(({ metadata }) => metadata.name).join();
  const change = fc.record({
    name: fc.constantFrom('x', 'y', 'shared'),
    colour: fc.constantFrom('red', 'blue', undefined),
    label: fc.constantFrom('on', 'off'),
  });
  const step = fc.record({
    change,
    when: fc.constantFrom('between', 'during', 'during'),
    holds: fc.boolean(),
  });

  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 10 }), async (steps) => {
      const midReconcile = [];
      const perform = ({ name, colour, label }) =>
        colour ? cluster.apply(configMap(name, { colour }, { label })) : cluster.delete(ConfigMap, at(name));
      const readers = {
        byName: (cache) => cache.get(ConfigMap, at('shared'))?.data.colour ?? 'none',
        byIndex: (cache) => names(cache.lookup(byColour, 'red')),
        bySelector: (cache) =>
          names(cache.list(ConfigMap, { namespace: 'default', labels: { label: 'on' } })),
      };
      const cluster = await running(
        {
          writes: [ConfigMap],
          reads: [byColour],
          async reconcile({ spec }, { cache, client }) {
            const seen = readers[spec.reader](cache);
            const next = midReconcile.shift();
            if (next) await perform(next);
            // Without a lock, this merges with the change above, and its response hides that from the cache.
            if (next?.colour)
              await client
                .patch(ConfigMap, at(next.name), { data: { touched: `${midReconcile.length}${seen}.` } })
                .catch(() => undefined);
            return { status: { seen } };
          },
        },
        ...Object.keys(readers).map((reader) => site(reader.toLowerCase(), { reader })),
      );

      for (const [index, { change, when, holds }] of steps.entries()) {
        const release = holds ? cluster.holdWatch(ConfigMap) : undefined;
        if (when === 'between') await perform(change);
        else midReconcile.push(change);
        await cluster.patch(Site, at(['byname', 'byindex', 'byselector'][index % 3]), { spec: { index } });
        await cluster.settle();
        release?.();
      }
      await cluster.settle();

      const truth = {
        get: (kind, ref) => cluster.get(kind, ref),
        list: (kind, options) => cluster.list(kind, options),
        lookup: (_, colour) => cluster.list(ConfigMap).filter(({ data }) => data.colour === colour),
      };
      for (const { spec, status } of cluster.list(Site))
        expect(status.seen).toBe(readers[spec.reader](truth));
    }),
    seeded(60),
  );
}, 60_000);
