import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { toYaml } from '@evenkeel/runtime';
import { runProgram } from '../command-line/program';
import { crd, nested, object, text, version, withSpec } from './crds.fixture';

const folder = mkdtempSync(join(tmpdir(), 'evenkeel-types-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function types(...contents) {
  const files = contents.map((content, index) => {
    const file = join(folder, `${index}.yaml`);
    writeFileSync(
      file,
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
    return file;
  });
  const output = { stdout: '', stderr: '' };
  const to = (stream) => ({ write: (part: string) => (output[stream] += part) });
  const code = await runProgram(['types', ...files], { env: {}, stdout: to('stdout'), stderr: to('stderr') });
  return {
    code,
    ...output,
    kinds: [...output.stdout.matchAll(/^export const (\w+)/gm)].map(([, name]) => name),
  };
}

it('prints a kind with its plural, scope and status', async () => {
  const spec = object({ size: { type: 'integer', description: 'In metres.' } }, { required: ['size'] });
  const schema = object(
    { kind: text, metadata: { type: 'object' }, spec, status: text },
    { required: ['status'] },
  );
  const { code, stdout, stderr } = await types(
    crd('Pool', [version('v1', schema, { subresources: { status: {} } })], { scope: 'Cluster' }),
  );
  expect([code, stderr]).toEqual([0, '']);
  expect(stdout).toBe(`// Printed by \`evenkeel types\`. When the CRDs change, print it again.
import { declareKind, type ObjectOf } from "@evenkeel/runtime";

export const Pool = declareKind<PoolFields>({
  group: "example.dev",
  version: "v1",
  kind: "Pool",
  plural: "pools",
  scope: "Cluster",
  hasStatus: true,
});
export type Pool = ObjectOf<typeof Pool>;

export type PoolSpec = {
  /** In metres. */
  readonly size: number;
};

export type PoolFields = {
  readonly spec?: PoolSpec;
  readonly status?: string;
};
`);
});

const [a, b] = [crd('A'), crd('B')];
const stream = `# CRDs\n---\n${[a, { apiVersion: 'v1', kind: 'Secret' }, b].map((it) => toYaml(it)).join('---\n')}---\n`;
it.each([
  ['a stream with other objects', [stream]],
  ['UTF-16 with CRLF', [Buffer.from(`\ufeff${stream.replaceAll('\n', '\r\n')}`, 'utf16le')]],
  ['a List', [{ apiVersion: 'v1', kind: 'List', items: [a, b] }]],
  ["the server's list", [{ ...a, kind: `${a.kind}List`, items: [{ spec: a.spec }, { spec: b.spec }] }]],
  ['several files, in any order', [b, '', a, a]],
])('reads %s', async (_, files) => {
  expect(await types(...files)).toEqual({ ...(await types([a, b])), kinds: ['A', 'B'], stderr: '' });
});

it('gives the plain name to the stored version, and leaves out what is not served', async () => {
  const retired = version('v0', undefined, { served: false });
  const { kinds, stdout, stderr } = await types(
    crd('Pool', [retired, version('v1beta1'), version('v1', undefined, { storage: true })]),
    crd('Gone', [retired]),
  );
  expect(kinds).toEqual(['Pool', 'PoolV1beta1']);
  expect(stdout).toMatch(/const Pool = .*\n.*\n {2}version: "v1",/);
  expect(stderr).toContain('gones.example.dev serves no version');
});

it('gives kinds their names first, and tells those of one name apart by their groups', async () => {
  const { kinds, stdout } = await types([
    ...[crd('Pool', undefined, { group: 'b.dev' }), crd('Pool', undefined, { group: 'a.dev' })],
    ...[withSpec('Site', object({ a: text })), crd('SiteSpec'), crd('Object'), crd('my-kind'), crd('class')],
  ]);
  expect(kinds).toEqual(['Class', 'MyKind', 'ExampleDevObject', 'ADevPool', 'BDevPool', 'Site', 'SiteSpec']);
  expect(stdout).toContain('readonly spec?: SiteSpec_2;');
});

it('lets a later definition replace an earlier one, and says so', async () => {
  const { stdout, stderr } = await types(crd('A'), crd('A', [version('v2')]));
  expect(stdout.match(/version: .*/g)).toEqual(['version: "v2",']);
  expect(stderr).toMatch(/1\.yaml: as\.example\.dev replaces an earlier definition\n$/);
});

it("keeps a CRD's text out of the code and away from the terminal", async () => {
  const hostile = '*/ "\n\u2028\u001b\u202e @internal';
  const { stdout } = await types(
    withSpec('A', object({ [hostile]: { ...text, description: hostile, enum: [hostile] } })),
  );
  const quoted = String.raw`"*/ \"\n\u2028\u001b\u202e @internal"`;
  expect(stdout).toContain(String.raw`
  /**
   * *\/ "
   * \u2028\u001b\u202e &#64;internal
   */
  readonly ${quoted}?: ${quoted};
`);
});

const aliases = Array.from({ length: 200 }, (_, index) => `f${index}: *big`).join(', ');
const multiplied = JSON.stringify(withSpec('A', object('FIELDS'))).replace(
  '"FIELDS"',
  `{ big: &big { type: integer, enum: [${Array(1000).fill(0)}] }, ${aliases} }`,
);
const changed = (spec) => ({ ...a, spec: { ...a.spec, ...spec } });
it.each([
  ['', 'found no CustomResourceDefinition'],
  ['a: [', '0.yaml: '],
  [
    { ...a, apiVersion: 'apiextensions.k8s.io/v1beta1' },
    'as.example.dev: its apiVersion is apiextensions.k8s.io/v1beta1',
  ],
  [changed({ names: { kind: 'A' } }), 'spec.names.plural is missing'],
  [changed({ scope: 'cluster' }), 'spec.scope must be'],
  [changed({ group: 'a"b' }), 'does not name a kind'],
  [changed({ versions: [] }), 'must list a version'],
  [changed({ versions: [{ name: 'v1', served: 'true' }] }), 'spec.versions[0].served must be'],
  [changed({ versions: [{ name: 'v1', served: true }] }), 'openAPIV3Schema is missing'],
  [withSpec('A', object({ b: { type: 'text' } })), 'as.example.dev/v1.spec.b: a CRD has no type "text"'],
  [withSpec('A', { $ref: '#/a' }), 'cannot use $ref'],
  [withSpec('A', { type: 'array', items: [text] }), 'spec.*: its schema is not an object'],
  [withSpec('A', nested(64)), 'more than 64 levels'],
  [multiplied, 'more than 200000 fields'],
  [Buffer.alloc(2 ** 24 + 1, ' '), 'larger than 16 MiB'],
])('prints nothing for bad input, and names the cause (%#)', async (content, cause) => {
  expect(await types(content)).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining(cause) });
});
