import { join } from 'node:path';
import { DevWorkspaceRouting } from '@evenkeel/devworkspace-api';
import { CheClusterV1, CheClusterV2 } from '@evenkeel/installer-controller';
import { type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import { ConfigMap, Event } from '@evenkeel/runtime';
import { readCrds } from '@evenkeel/testing';
import {
  becomes,
  CHE,
  cheCluster,
  CONFIG,
  readyAt,
  ROUTING,
  routing,
  startManager,
  vanishes,
} from '../che/set-up';
import { eventually } from '../support';

const published = (name: string) =>
  readCrds(join(process.env.CONFORMANCE_DATA, `upstream/crds/${name}.yaml`));
const URLS = readyAt('https://che.test/wsid/m1/9999/', 'https://wsid-2.apps.test/');

let cluster: LocalCluster;
let manager: Awaited<ReturnType<typeof startManager>>;

beforeAll(async () => {
  const crds = [...published('checlusters.v1'), ...published('devworkspaceroutings.controller.devfile.io')];
  cluster = await startLocalCluster({ crds });
  manager = await startManager(cluster);
}, 240_000);

afterAll(async () => {
  await manager?.stop();
  await cluster?.stop();
});

test("routes and finalizes under Che's v1 CRD", async () => {
  const { client } = cluster;
  const { spec } = await client.create(cheCluster());
  await client.create(routing());
  await becomes(client, DevWorkspaceRouting, ROUTING, URLS);
  const che = await client.get(CheClusterV1, CHE);
  expect([che?.spec, che?.metadata.annotations]).toEqual([spec, undefined]);
  expect(che?.status).toEqual({
    devworkspaceStatus: {
      phase: 'Active',
      gatewayPhase: 'Established',
      gatewayHost: 'che.test',
      workspaceBaseDomain: 'apps.test',
    },
  });

  await client.delete(CheClusterV1, CHE);
  await becomes(client, CheClusterV1, CHE, { status: { devworkspaceStatus: { phase: 'PendingDeletion' } } });
  await client.delete(DevWorkspaceRouting, ROUTING);
  await vanishes(client, DevWorkspaceRouting, ROUTING);
  await vanishes(client, CheClusterV1, CHE);
  expect(manager.errors()).toEqual([]);
});

test("carries on under Che's v2 CRD, until a che-operator reports on the CheCluster", async () => {
  const { client } = cluster;
  const crds = published('checlusters.v2');
  // A conversion webhook would be dialled.
  expect(crds[0].spec.conversion).toBeUndefined();
  await cluster.installCrds(crds);
  const networking = { domain: 'apps.test', hostname: 'che.test' };
  await eventually(() => client.apply(CheClusterV2.manifest({ metadata: CHE, spec: { networking } })));
  await client.create(routing());
  await becomes(client, DevWorkspaceRouting, ROUTING, URLS);
  expect((await client.get(CheClusterV2, CHE))?.status).toEqual({
    gatewayPhase: 'Established',
    workspaceBaseDomain: 'apps.test',
  });
  await becomes(client, ConfigMap, CONFIG, { metadata: { labels: { component: 'che-gateway-config' } } });

  await client.patch(CheClusterV2, CHE, { status: { chePhase: 'Active' } }, { subresource: 'status' });
  await vanishes(client, ConfigMap, CONFIG);
  await eventually(async () =>
    expect(await client.list(Event, { ...CHE, fields: { reason: 'StandingDown' } })).toHaveLength(1),
  );
  await client.delete(CheClusterV2, CHE);
  await vanishes(client, CheClusterV2, CHE);
  expect(manager.errors()).toEqual([]);
});
