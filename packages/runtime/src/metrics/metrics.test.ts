import { Counter, Registry } from '../libraries/prometheus';
import { RegistryMetrics } from './metrics';

const seriesIn = (registry) => new RegistryMetrics(registry).series('runs_total', 'Runs.', { of: 'a' });
const valuesIn = async (registry) =>
  (await registry.getSingleMetric('runs_total').get()).values.map(({ value }) => value);

it.each([
  ['of their own', () => undefined],
  [
    "of the host's",
    (registry) =>
      new Counter({ name: 'runs_total', help: 'Runs.', labelNames: ['of'], registers: [registry] }),
  ],
])('two managers count from zero in a counter %s, until the registry is reset', async (_, prepare) => {
  const registry = new Registry();
  prepare(registry);
  const [first, second] = [seriesIn(registry), seriesIn(registry)];
  expect(await valuesIn(registry)).toEqual([0]);
  first();
  second();
  expect([await valuesIn(registry), await valuesIn(registry)]).toEqual([[2], [2]]);
  first();
  registry.resetMetrics();
  second();
  expect(await valuesIn(registry)).toEqual([1]);
});
