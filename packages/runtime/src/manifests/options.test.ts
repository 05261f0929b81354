import { defineView } from '../cache/view';
import { defineController } from '../definition/controller';
import { ConfigMap } from '../kind/built-in';
import { createManager } from '../manager/manager';
import { manifestsFor } from './manifests';

const controller = (view = ConfigMap) =>
  defineController({ name: 'one', for: view, writesStatus: false, reconcile: () => undefined });
const options = { name: 'one', namespace: 'ours', image: 'one:1' };

test('an option that would do nothing is refused by name', () => {
  expect(() => manifestsFor([controller()], { ...options, admission: { webhooks: [] } })).toThrow(
    /installs no webhooks/,
  );
  expect(() => manifestsFor([controller()], { ...options, replica: 3 })).toThrow('unknown key "replica"');
  expect(() => createManager({ controllers: [controller()], leaderElect: true })).toThrow(
    'unknown key "leaderElect"',
  );
});

test('a view of one object asks for rights to that object alone', () => {
  const view = defineView(ConfigMap, { namespaces: ['ours'], name: 'settings' });
  const rules = manifestsFor([controller(view)], options)
    .flatMap((object) => object.rules ?? [])
    .filter(({ resources }) => resources.includes('configmaps'));
  expect(rules.length).toBeGreaterThan(0);
  for (const rule of rules) expect(rule.resourceNames).toEqual(['settings']);
});
