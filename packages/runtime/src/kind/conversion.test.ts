import { defineKind } from './define-kind';
import { Type } from './schema-types';

const status = Type.Object({ phase: Type.String() });
const V1 = Type.Object({ spec: Type.Object({ host: Type.String() }), status });
const V2 = Type.Object({
  spec: Type.Object({ hosts: Type.Array(Type.String()), port: Type.Integer({ default: 80 }) }),
  status,
});
const v1 = {
  schema: V1,
  toStored: ({ spec }) => ({ spec: { hosts: spec.host.split(',') } }),
  fromStored: ({ spec }) => ({ spec: { host: spec.hosts.join() } }),
};
const siteWith = (versions) =>
  defineKind({ group: 'example.dev', version: 'v2', kind: 'Site', schema: V2, versions });
const metadata = { name: 'blog', namespace: 'web', labels: { a: 'b' }, annotations: { c: 'd' } };
const old = {
  apiVersion: 'example.dev/v1',
  kind: 'Site',
  metadata,
  spec: { host: 'a,b' },
  status: { phase: 'Up' },
};

test('converts both ways, with the defaults, the status and the metadata', () => {
  const Site = siteWith({ v1 });
  const site = Site.convert(old);
  expect(site).toEqual({ ...old, apiVersion: 'example.dev/v2', spec: { hosts: ['a', 'b'], port: 80 } });
  expect(Site.versions.v1.convert(site)).toEqual(old);
});

test('goes from one old version to another through the stored one', () => {
  const v1alpha1 = { ...v1, fromStored: ({ spec }) => ({ spec: { host: spec.hosts.join(' ') } }) };
  expect(siteWith({ v1, v1alpha1 }).versions.v1alpha1.convert(old).spec).toEqual({ host: 'a b' });
});

test('of the metadata, takes only labels and annotations from a function', () => {
  const toStored = (site) => ({
    ...site,
    ...v1.toStored(site),
    metadata: { name: 'other', annotations: { e: 'f' } },
  });
  expect(siteWith({ v1: { ...v1, toStored } }).convert(old)).toMatchObject({ apiVersion: 'example.dev/v2' });
  expect(siteWith({ v1: { ...v1, toStored } }).convert(old).metadata).toEqual({
    ...metadata,
    annotations: { e: 'f' },
  });
});

test('converts a part of an object, as server-side apply asks', () => {
  expect(siteWith({ v1 }).convert({ ...old, spec: undefined }).spec.hosts).toEqual(['']);
});

test.each([
  [() => JSON.parse('{'), /^cannot convert Site web\/blog from example.dev\/v1 to example.dev\/v2: .*JSON/],
  [() => undefined, /must return an object/],
  [async () => ({}), /cannot be async/],
])('names the object and the cause when a function fails', (toStored, message) => {
  expect(() => siteWith({ v1: { ...v1, toStored } }).convert(old)).toThrow(message);
});

test('refuses an object of a version that it lacks', () => {
  expect(() => siteWith({ v1 }).convert({ ...old, apiVersion: 'example.dev/v0' })).toThrow(
    'Site has only example.dev/v2, example.dev/v1',
  );
});

test.each([
  [{ v2: v1 }, 'that is the stored version'],
  [{ v1: { schema: V1, toStored: v1.toStored } }, 'needs the functions'],
  [{ v1: { ...v1, storage: true } }, 'unknown key "storage"'],
  [{ v1: { ...v1, deprecated: 'two\nlines' } }, 'one line'],
])('refuses a bad version', (versions, message) => {
  expect(() => siteWith(versions)).toThrow(message);
});

test('its own CRD has only the stored version, which is safe with no webhook', () => {
  const Site = siteWith({ v1 });
  for (const kind of [Site, Site.versions.v1])
    expect(kind.crd().spec.versions).toMatchObject([{ name: 'v2', storage: true }]);
});
