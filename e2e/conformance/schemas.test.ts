import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readObjects } from '@evenkeel/devfile/internal';
import { devWorkspaceCrds } from '@evenkeel/devworkspace-api';
import { type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import { Namespace } from '@evenkeel/runtime';
import { parse, parseAllDocuments } from 'yaml';

type Loose = ReturnType<typeof parse>;

const DATA = process.env.CONFORMANCE_DATA ?? '';
const read = (path: string) => readFileSync(join(DATA, path), 'utf8');
const filesIn = (folder: string, extension: string) =>
  readdirSync(join(DATA, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith(extension))
    .map((name) => join(folder, name));

/** Kubernetes' own types. Ours keep whatever they are given, so that newer fields are not lost. */
const EMBEDDED =
  /(podAdditions\.(containers|initContainers|volumes|volumeMounts)\[\]|workspace\.initContainers\[\]|SecurityContext|(projectClone|restore)\.env\[\]|tolerations\[\])$/;

/** One line for each field, with its type, default and allowed values. */
function fieldsOf(schema: Loose, path = ''): string[] {
  if (EMBEDDED.test(path)) return [`${path}: ${schema.type}`];
  // Ours accept `AutoBuild` everywhere, theirs only in overrides.
  const values = path.endsWith('Type') ? undefined : schema.enum;
  const isOpen = schema['x-kubernetes-preserve-unknown-fields'];
  return [
    `${path}: ${JSON.stringify({ type: schema.type, default: schema.default, values, isOpen })}`,
    ...Object.entries(schema.properties ?? {}).flatMap(([name, child]) => fieldsOf(child, `${path}.${name}`)),
    ...(schema.items ? fieldsOf(schema.items, `${path}[]`) : []),
    ...(schema.additionalProperties ? fieldsOf(schema.additionalProperties, `${path}.*`) : []),
  ].sort();
}

function requiredIn(schema: Loose, path = ''): string[] {
  return [
    ...(schema.required ?? []).map((name: string) => `${path}.${name}`),
    ...Object.entries(schema.properties ?? {}).flatMap(([name, child]) =>
      requiredIn(child, `${path}.${name}`),
    ),
    ...(schema.items ? requiredIn(schema.items, `${path}[]`) : []),
  ];
}

describe.each(devWorkspaceCrds())('$metadata.name', ({ metadata, spec }: Loose) => {
  const theirs = parse(read(`upstream/crds/${metadata.name}.yaml`)).spec;
  const [ours, published] = [spec, theirs].map(({ versions }) =>
    versions.find(({ storage }: Loose) => storage),
  );

  it('has the same names, version and columns', () => {
    const outline = ({ name, subresources, additionalPrinterColumns }: Loose) => ({
      name,
      subresources,
      columns: additionalPrinterColumns?.map(({ description, ...column }: Loose) => column),
    });
    expect([spec.names, spec.scope, outline(ours)]).toEqual([theirs.names, theirs.scope, outline(published)]);
  });

  it('has the same fields, types, defaults and allowed values', () => {
    expect(fieldsOf(ours.schema.openAPIV3Schema)).toEqual(fieldsOf(published.schema.openAPIV3Schema));
  });

  it('requires no more', () => {
    const allowed = requiredIn(published.schema.openAPIV3Schema);
    expect(requiredIn(ours.schema.openAPIV3Schema).filter((path) => !allowed.includes(path))).toEqual([]);
  });
});

describe('on a real API server', () => {
  let cluster: LocalCluster;
  beforeAll(async () => {
    cluster = await startLocalCluster({ crds: devWorkspaceCrds() });
  });
  afterAll(() => cluster.stop());

  const samples = filesIn('upstream/samples', '.yaml').map((path) => ({
    path,
    objects: parseAllDocuments(read(path)).map((document) => document.toJS()),
  }));
  const recorded = filesIn('recorded/workspaces', '.json').map((path) => ({
    path,
    objects: JSON.parse(read(path)).input,
  }));

  it.each([...samples, ...recorded])(
    '$path is stored whole, and as `render` reads it',
    async ({ path, objects }) => {
      const namespace = path.replace(/\W/g, '-');
      await cluster.client.create(Namespace.manifest({ metadata: { name: namespace } }));
      expect(objects).not.toHaveLength(0);
      for (const object of objects) {
        const stored: Loose = await cluster.client.create({
          ...object,
          metadata: { ...object.metadata, namespace },
        });
        expect(stored.spec).toMatchObject(object.spec);
        expect(readObjects(JSON.stringify(object))).toEqual({
          objects: [{ ...object, spec: stored.spec }],
          warnings: [],
        });
      }
    },
  );
});
