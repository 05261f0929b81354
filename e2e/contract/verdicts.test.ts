import { startLocalCluster } from '@evenkeel/local-cluster';
import { builtInKinds, createEnvironment, openTransport } from '@evenkeel/runtime/internal';
import { fakeSubject } from '../../packages/testing/src/contract/world.fixture';
import { SAMPLES } from './manifests.fixture';
import { mutationsOf } from './mutations.fixture';
import { judge, tally } from './verdicts.fixture';

const seed = Number(process.env.CONTRACT_SEED ?? 1);
const count = Number(process.env.CONTRACT_MUTATIONS ?? 1500);

test('there is a sample of every built-in kind', () => {
  expect(new Set(SAMPLES.map(({ kind }) => kind))).toEqual(new Set(Object.values(builtInKinds)));
});

test(
  'the test cluster judges manifests with one field changed as the real server does',
  async () => {
    const cluster = await startLocalCluster();
    const real = await openTransport(cluster, createEnvironment());
    try {
      const results = await judge([fakeSubject().transport, real], mutationsOf(seed, count));
      expect(results.length).toBeGreaterThan(count * 0.99);
      const figures = tally(results);
      if (process.env.CONTRACT_MUTATIONS) console.log(figures);
      expect(figures.falseRefusals).toEqual([]);
      for (const figure of ['wellTypedRefusals', 'illTypedRefusals', 'sameError', 'sameObject'])
        expect({ figure, isMet: figures[figure].percent >= 95 }).toEqual({ figure, isMet: true });
    } finally {
      real.close();
      await cluster.stop();
    }
  },
  120_000 + count * 30,
);
