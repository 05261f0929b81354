import { defineController } from '@evenkeel/runtime';
import { eventually } from '../support';
import { Widget, widget } from './set-up';

export const workload = (kind, namespace, spec = {}) =>
  kind.manifest({
    metadata: { namespace, name: 'web' },
    spec: {
      replicas: 0,
      selector: { matchLabels: { app: 'web' } },
      template: {
        metadata: { labels: { app: 'web' } },
        spec: { containers: [{ name: 'web', image: 'web:1' }] },
      },
      ...spec,
    },
  });

/** Runs controllers over one Widget. */
export async function runOverWidget(test, namespace, ...definitions) {
  const controllers = definitions.map((definition) =>
    defineController({ name: 'site', for: Widget, ...definition }),
  );
  const { client } = test.cluster;
  const parent =
    (await client.get(Widget, { namespace, name: 'a' })) ?? (await client.create(widget(namespace, 'a')));
  const run = await test.start(controllers, { watchNamespaces: [namespace] });
  let pokes = 0;
  /** Resolves to the writes of one more reconcile by each controller. */
  const again = async () => {
    const seen = run.reconciles().length;
    await client.patch(Widget, parent, { spec: { poke: `${Date.now()}-${++pokes}` } });
    const later = () => run.reconciles().slice(seen);
    await eventually(() =>
      expect(new Set(later().map(({ controller }) => controller)).size).toBe(controllers.length),
    );
    return later().flatMap(({ writes }) => writes);
  };
  const errors = () =>
    run.logs.filter(({ level }) => level === 'error').map(({ error }) => error.message ?? error);
  return {
    ...run,
    parent,
    again,
    errors,
    rests: () => eventually(async () => expect(await again()).toEqual([])),
  };
}
