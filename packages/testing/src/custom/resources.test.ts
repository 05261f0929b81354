import { declareKind, defineKind, Type } from '@evenkeel/runtime';
import { BOTH_VERSIONS, Site, useBothVersions } from '../contract/versions.fixture';
import { createWorld, fakeSubject } from '../contract/world.fixture';
import { createTestCluster } from '../index';
import { definitionOf } from './resources';

const metadata = { name: 'a' };
const ruledBy = (rule) =>
  defineKind({
    ...{ group: 'example.dev', version: 'v1', kind: 'Thing' },
    schema: Type.Object({
      spec: Type.Object({ size: Type.Integer() }, { 'x-kubernetes-validations': [{ rule }] }),
    }),
  });

test('a kind is served at each of its versions', async () => {
  expect(await useBothVersions(await createWorld(fakeSubject([Site]), 'a'))).toEqual(BOTH_VERSIONS);
});

test('a test seeds and reads either version', () => {
  const cluster = createTestCluster({ kinds: [Site.versions.v1] });
  cluster.seed(Site.versions.v1.manifest({ metadata, spec: { title: 'a' } }));
  expect(cluster.get(Site, metadata).spec).toEqual({ heading: 'a', size: 1 });
  expect(cluster.list(Site.versions.v1)).toMatchObject([{ spec: { title: 'a' } }]);
});

test("a CRD's conversion webhook is not passed over", async () => {
  const cluster = createTestCluster({ kinds: [definitionOf(Site)] });
  const old = declareKind({ ...Site.versions.v1 }).manifest({ metadata, spec: { title: 'a' } });
  await expect(cluster.create(old)).rejects.toThrow('the test cluster calls none');
});

test.each([
  ["true || semver('1.0.0').major() == 1", 'it lacks major(), semver(_)'],
  ['[1].transformList(i, item, item > i) == [true]', 'it lacks transformList(_, _, _)'],
  ["true || 'a'.findAll('a', 1) == []", 'it lacks findAll(_, _)'],
  ['[1].all(i, !has(self.sise))', 'reads the undefined field sise'],
  ['[?self.?size].size() == 1', 'cannot evaluate the CEL rule "[?self.?size]'],
])('a rule that cannot be evaluated is named: %s', async (rule, cause) => {
  const Thing = ruledBy(rule);
  const cluster = createTestCluster({ kinds: [Thing] });
  await expect(cluster.create(Thing.manifest({ metadata, spec: { size: 1 } }))).rejects.toThrow(cause);
});

test('an invalid value may stay, but not change to another', async () => {
  const Thing = ruledBy('self.size < 5');
  const cluster = createTestCluster({ kinds: [Thing] });
  const thing = cluster.seed(Thing.manifest({ metadata, spec: { size: 7 } }));
  await cluster.patch(Thing, thing, { metadata: { labels: { a: 'b' } } });
  await expect(cluster.patch(Thing, thing, { spec: { size: 8 } })).rejects.toThrow(
    'failed rule: self.size < 5',
  );
});
