import { join } from 'node:path';
import { type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import { declareKind, Lease } from '@evenkeel/runtime';
import { eventually, request } from '../support';
import { InstalledOperator } from './installed-operator';

const MAIN = join(__dirname, 'program/main.js');
const own = { name: 'site-operator', namespace: 'site-operator' };
const BROKEN = '--reads-secrets';
const HOLDING_BACK = /leaving the lease to others/;
const LEADING = /Became the leader/;

let cluster: LocalCluster;
let installed: InstalledOperator;

const start = async (...flags: string[]) => (await installed.start(MAIN, ...flags)).process;

beforeAll(async () => {
  cluster = await startLocalCluster();
  installed = new InstalledOperator(cluster, own);
  await installed.apply(MAIN, '--shards=2');
}, 600_000);

afterAll(async () => {
  await installed?.stop();
  await cluster?.stop();
});

test('a replica that lacks a right takes no shard, and leaves a free Lease to one that comes later', async () => {
  const old = await start();
  await old.waitFor(LEADING);
  const broken = await start(BROKEN, '--lease-duration=10m');
  await broken.waitFor(HOLDING_BACK);
  await old.stop();

  const replacement = await start();
  await replacement.waitFor(LEADING);
  await replacement.waitFor(/"Controller started"/);
  const leases = await cluster.client.list(Lease, { namespace: own.namespace });
  expect(new Set(leases.flatMap(({ spec }) => spec.holderIdentity || [])).size).toBe(1);
  expect(await Promise.all([broken.stop(), replacement.stop()])).toMatchObject([{ code: 0 }, { code: 0 }]);
  expect(broken.stderr()).not.toMatch(LEADING);
});

test('it leads when nobody else does, so that its other controllers work', async () => {
  const alone = await start(BROKEN, '--lease-duration=1s', '--renew-deadline=900ms', '--retry-period=200ms');
  await alone.waitFor(HOLDING_BACK);
  expect(await alone.waitFor(LEADING)).toBeDefined();
  await alone.stop('SIGKILL');
});

test('it campaigns as soon as it has the right', async () => {
  const patient = await start(BROKEN, '--lease-duration=10m');
  await patient.waitFor(HOLDING_BACK);
  await installed.apply(MAIN, '--shards=2', BROKEN);
  expect(await patient.waitFor(LEADING)).toBeDefined();
});

test('an old pod admits what only a new webhook would judge, unless that has replaced one of its own', async () => {
  const Site = declareKind({ group: 'example.test', version: 'v1', kind: 'Site' });
  const create = (title: string) =>
    cluster.client.create(
      Site.manifest({ metadata: { name: 'blog', namespace: 'default' }, spec: { title } }),
      { dryRun: true },
    );
  const old = await installed.admit(await installed.start(MAIN));

  await installed.apply(MAIN, '--shards=2', BROKEN, '--validates-more');
  const metrics = `http://127.0.0.1:${await old.port('metrics')}/metrics`;
  await eventually(async () => {
    await create('Hello');
    expect((await request(metrics)).body).toContain('webhook="/validate-more.sites.example.test",code="200"');
  });
  await expect(create('rude')).rejects.toThrow('mind your language');

  await installed.apply(MAIN, '--shards=2', BROKEN, '--validates-more', '--validates=false');
  await eventually(() => expect(create('rude')).rejects.toThrow(/failed calling webhook "validate-more/));
});
