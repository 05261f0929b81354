import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { declareKind, defineKind, Type } from '@evenkeel/runtime';
import { createTestCluster, readCrds } from '../index';
import { settings, site, Website } from '../website.fixture';

let folder: string;
beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'crds-'))));
afterEach(() => rmSync(folder, { recursive: true }));

function file(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

test('a CRD file validates, defaults and prunes a kind that was only declared', async () => {
  const bundle = file(
    'bundle.yaml',
    [settings(), Website.crd()].map((object) => stringify(object)).join('---\n'),
  );
  const cluster = createTestCluster({ kinds: [declareKind(Website)], crdFiles: [bundle] });
  await expect(cluster.create({ ...site, spec: {} })).rejects.toThrow("must have required property 'image'");
  expect((await cluster.create({ ...site, spec: { image: 'a', typo: 1 } })).spec).toEqual({
    image: 'a',
    replicas: 1,
  });
});

test('a folder gives the CRDs of its YAML and JSON files, lists included', () => {
  file('list.json', JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [Website.crd()] }));
  file('notes.txt', '{{');
  expect(readCrds(folder)).toEqual([Website.crd()]);
});

test.each([
  ['a: [', 'is not valid YAML'],
  ['a: 1', 'holds no CustomResourceDefinition'],
  [
    stringify({ ...Website.crd(), apiVersion: 'apiextensions.k8s.io/v1beta1' }),
    'holds a CRD of apiextensions.k8s.io/v1beta1',
  ],
])('a file that will not do is named, with the cause (%#)', (text, cause) => {
  expect(() => readCrds(file('bad.yaml', text))).toThrow(`bad.yaml ${cause}`);
});

test('adding a kind again keeps its objects', () => {
  const cluster = createTestCluster({ kinds: [Website] });
  cluster.seed(site);
  cluster.addKind(Website.crd());
  expect(cluster.list(Website)).toHaveLength(1);
});

test("patterns in Go's dialect are checked where JavaScript can express them", async () => {
  const schema = Type.Object({
    escaped: Type.String({ pattern: '^a\\-b\\\\$' }),
    flagged: Type.String({ pattern: '(?i)a' }),
  });
  const Thing = defineKind({ group: 'example.dev', version: 'v1', kind: 'Thing', schema });
  const cluster = createTestCluster({ kinds: [Thing] });
  const thing = (escaped) => Thing.manifest({ metadata: { name: 'a' }, escaped, flagged: 'A' });
  await expect(cluster.create(thing('ab'))).rejects.toThrow('escaped: must match pattern');
  expect(await cluster.create(thing('a-b\\'))).toMatchObject({ flagged: 'A' });
});
