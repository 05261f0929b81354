import { type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import { createClient } from '@evenkeel/runtime';
import { conversionOf, createEnvironment, mergePatch, openTransport } from '@evenkeel/runtime/internal';
import fc from 'fast-check';
import {
  EXPECTED,
  granter,
  strongRole,
  tryGrants,
} from '../../packages/testing/src/contract/escalation.fixture';
import { contractCrds } from '../../packages/testing/src/contract/kinds.fixture';
import { describeContract } from '../../packages/testing/src/contract/suite.fixture';
import { BOTH_VERSIONS, Site, useBothVersions } from '../../packages/testing/src/contract/versions.fixture';
import { createWorld, fakeSubject, type Subject } from '../../packages/testing/src/contract/world.fixture';
import { definitionOf } from '../../packages/testing/src/custom/resources';
import { serveReviews } from '../runtime/zero-values';
import { eventually, leastPrivilege } from '../support';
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

test('a controller grants only what it holds, or may escalate or bind', async () => {
  await cluster.client.create(strongRole);
  const client = await createClient({ kubeConfig: (await leastPrivilege(cluster, [granter()])).kubeConfig });
  expect(await tryGrants(client).finally(() => client.close())).toEqual(EXPECTED);
});

test('a kind is served at each of its versions', async () => {
  const { clientConfig, close } = await serveReviews(cluster, ({ objects, desiredAPIVersion }) => ({
    result: { status: 'Success' },
    convertedObjects: objects.map((object) => conversionOf(Site).convert(object, desiredAPIVersion)),
  }));
  try {
    await cluster.installCrds([
      mergePatch(definitionOf(Site), { spec: { conversion: { webhook: { clientConfig } } } }),
    ]);
    expect(await useBothVersions(await createWorld(real, 'versions'))).toEqual(BOTH_VERSIONS);
  } finally {
    close();
  }
});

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
