import { type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import { createEnvironment, openTransport } from '@evenkeel/runtime/internal';
import fc from 'fast-check';
import { contractCrds } from '../../packages/testing/src/contract/kinds.fixture';
import { describeContract } from '../../packages/testing/src/contract/suite.fixture';
import { createWorld, fakeSubject, type Subject } from '../../packages/testing/src/contract/world.fixture';
import { eventually } from '../support';
import { observe, sequencesOf } from './operations.fixture';

let cluster: LocalCluster;
let real: Subject;

beforeAll(async () => {
  cluster = await startLocalCluster({
    crds: contractCrds,
    // The fake finishes deletions and runs no other controller.
    controllerManager: { flags: { controllers: 'garbage-collector-controller,namespace-controller' } },
  });
  real = { transport: await openTransport(cluster, createEnvironment()), eventually };
});

afterAll(async () => {
  real?.transport.close();
  await cluster?.stop();
});

describe('the real API server', () => describeContract(() => real));

describe('the same random operations give the same results on the fake and the real server', () => {
  const settings = {
    seed: Number(process.env.CONTRACT_SEED ?? 1),
    numRuns: Number(process.env.CONTRACT_RUNS ?? 40),
  };

  test.concurrent.each(['Widget', 'ConfigMap', 'Deployment'] as const)('%s', async (kind) => {
    const namespace = `random-${kind.toLowerCase()}`;
    const worlds = [await createWorld(fakeSubject(), namespace), await createWorld(real, namespace)];
    let runs = 0;
    const property = fc.asyncProperty(sequencesOf(kind), async (operations) => {
      const name = `run-${runs++}`;
      const [onFake, onReal] = await Promise.all(
        worlds.map((world) => observe(world, kind, name, operations)),
      );
      expect(onFake).toEqual(onReal);
    });
    await fc.assert(property, { ...settings, includeErrorInReport: true });
  });
});
