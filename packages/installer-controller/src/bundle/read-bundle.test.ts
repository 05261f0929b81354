import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { readTemplates } from '../operator/templates';
import { hashOf } from './bundle';
import { readBundle } from './read-bundle';

const root = fs.mkdtempSync(join(tmpdir(), 'evenkeel-bundle-'));
afterAll(() => fs.rmSync(root, { recursive: true }));

function folderOf(files) {
  const folder = fs.mkdtempSync(join(root, 'case-'));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(folder, name)), { recursive: true });
    fs.writeFileSync(join(folder, name), content);
  }
  return folder;
}
const map = (name, rest = '') => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n${rest}`;

test('the hash is padded URL-safe base64', () => {
  expect(hashOf('', [])).toBe('47DEQpj8HBSa-_TImW-5JCeuQeRkm5NMpJWZG3hSuFU=');
});

test('it reads files as editors save them, and hashes their raw bytes', () => {
  const windows = `\uFEFF---\n${map('a')}---\n# nothing\n---\n${map('b')}---\n`.replaceAll('\n', '\r\n');
  const list = { kind: 'List', items: [{ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'd' } }] };
  const files = {
    '1.yaml': windows,
    '2.YML': `# old\n${map('c')}`.replaceAll('\n', '\r'),
    '3.json': JSON.stringify(list),
    '4.yaml': '',
    '5.yaml': Buffer.from(`\uFEFF${map('e')}`, 'utf16le'),
  };
  const bundle = readBundle(folderOf({ ...files, 'README.md': '{', '._1.yaml': '{' }));
  expect(bundle.map(({ manifest }) => manifest.metadata.name)).toEqual(['a', 'b', 'c', 'd', 'e']);
  expect(bundle[1].hash).toBe(hashOf(Buffer.from(windows), []));
});

test('it reads values as kubectl does', () => {
  const values = 'x: { mode: 0644, flag: yes, day: 2021-08-01, time: 1:30, <<: { merged: 1 } }';
  expect(readBundle(folderOf({ 'a.yaml': map('a', values) }))[0].manifest.x).toEqual({
    mode: 420,
    flag: true,
    day: '2021-08-01',
    time: '1:30',
    merged: 1,
  });
});

test.each([
  ['bad YAML', 'a: [', /bad\.yaml: line 1: invalid YAML/],
  ['a repeated key', map('a', 'kind: Secret'), /bad\.yaml: line 5: the key kind is repeated/],
  [
    'no name',
    `${map('a')}---\napiVersion: v1\nkind: Secret\nmetadata: {}`,
    /bad\.yaml: document 2 .*metadata.name/,
  ],
  ['text', 'hello', /bad\.yaml: document 1 is not a Kubernetes object/],
  ['a path for a version', map('a').replace('v1', '../v1/x'), /bad\.yaml: .*malformed apiVersion/],
  ['a number for a label', map('a', '  labels: { v: 1 }'), /bad\.yaml: .*quote the values/],
  ['an endless alias', map('a', 'x: &x [*x]'), /bad\.yaml: .*nested deeper/],
  ['another encoding', Buffer.from(map('é'), 'latin1'), /bad\.yaml: line 4: the text is not UTF-8/],
])('%s is an error that names the file', (_, content, message) => {
  expect(() => readBundle(folderOf({ 'a.yaml': map('fine'), 'bad.yaml': content }))).toThrow(message);
});

test('a missing or empty folder is an error', () => {
  expect(() => readTemplates(join(root, 'absent'))).toThrow(/found neither .*absent\/kubernetes/);
  expect(() => readTemplates(folderOf({ 'kubernetes/notes.txt': '' }))).toThrow(
    /kubernetes: it holds no manifests/,
  );
});

test("templates may be for one platform, and in upstream's `objects` folder", () => {
  const folder = folderOf({ 'openshift/combined.yaml': map('all'), 'openshift/objects/a.yaml': map('a') });
  expect(readTemplates(folder)).toMatchObject({
    kubernetes: undefined,
    openshift: [{ manifest: { metadata: { name: 'a' } } }],
  });
});

test("no object's hash depends on a Secret's data", () => {
  const hashes = (password) => {
    const secret = `apiVersion: v1\nkind: Secret\nmetadata: { name: a }\nstringData: { key: ${password} }\n`;
    return readBundle(folderOf({ 'a.yaml': `${secret}---\n${map('b')}` })).map(({ hash }) => hash);
  };
  expect(hashes('one')).toEqual(hashes('two'));
});
