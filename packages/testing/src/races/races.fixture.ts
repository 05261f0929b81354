import { ConfigMap, defineController, defineKind, Secret, Type } from '@evenkeel/runtime';
import { checkRaces, RaceError } from '../index';

export const App = defineKind({
  group: 'example.dev',
  version: 'v1',
  kind: 'App',
  schema: Type.Object({
    spec: Type.Object({ size: Type.Integer(), members: Type.Optional(Type.Array(Type.String())) }),
    status: Type.Object({ phase: Type.Optional(Type.String()), size: Type.Optional(Type.Integer()) }),
  }),
});

export const named = (name) => ({ name, namespace: 'default' });
export const app = (size = 1, name = 'shop') => App.manifest({ metadata: named(name), spec: { size } });
export const key = Secret.manifest({ metadata: named('key') });
export const configMap = (name, data?) => ConfigMap.manifest({ metadata: named(name), data });

export const controller = (name, reconcile, more = {}) =>
  defineController({ name, for: App, reconcile, ...more });

/** `act` gets the cluster. The controllers are made anew at each restart. */
export const scenarioOf =
  (controllers, act) =>
  ({ createCluster }) =>
    act(createCluster({ controllers: () => [controllers()] }));

export async function createApp(cluster, size = 1) {
  await cluster.create(app(size));
  await cluster.settle();
}

export async function resize(cluster, ...sizes) {
  for (const size of sizes) {
    await cluster.patch(App, app(), { spec: { size } });
    await cluster.settle();
  }
}

/** The error of a check that must fail. */
export async function raceIn(scenario, options?): Promise<RaceError> {
  const outcome = await checkRaces(scenario, options).catch((error) => error);
  if (outcome instanceof RaceError) return outcome;
  throw outcome instanceof Error ? outcome : new Error(`No race was found. ${outcome.summary}`);
}

/** Every single deviation passes, and some combinations do. */
export async function expectNoRace(scenario, budget = 60) {
  const report = await checkRaces(scenario, { budget });
  expect(report.untriedSingles).toBe(0);
  expect(report.singles).toBeGreaterThan(0);
  return report;
}

export const judge = (find, more = {}) =>
  controller(
    'judge',
    async ({ status }, context) =>
      status?.phase ? undefined : { status: { phase: (await find(context)) ? 'Ready' : 'Failed' } },
    { reads: [Secret], ...more },
  );
export const hastyJudge = () => judge(({ cache }) => cache.get(Secret, key));

export async function keyThenApp(cluster) {
  await cluster.create(key);
  await createApp(cluster);
}

/** Makes a ConfigMap for each unit of size, and leaves the surplus to `shrink`. */
export const scaler = (shrink) =>
  controller(
    'scaler',
    async (object, context) => {
      for (let i = 0; i < object.spec.size; i++) await context.client.apply(configMap(`shop-${i}`));
      return shrink(object, context);
    },
    { owns: [ConfigMap] },
  );

export const deletesTheNext = async ({ spec }, { client }) =>
  void (await client.delete(ConfigMap, named(`shop-${spec.size}`)));

export async function threeTwoOne(cluster) {
  await createApp(cluster, 3);
  await resize(cluster, 2, 1);
}
