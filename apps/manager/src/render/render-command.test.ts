import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { runProgram } from '../command-line/program';

const folder = mkdtempSync(join(tmpdir(), 'evenkeel-render-'));
afterAll(() => rmSync(folder, { recursive: true }));
const file = join(folder, 'devfile.yaml');

async function render(content: string | Buffer, ...flags: string[]) {
  writeFileSync(file, content);
  const output = { stdout: '', stderr: '' };
  const to = (stream: keyof typeof output) => ({ write: (text: string) => (output[stream] += text) });
  const code = await runProgram(['render', file, ...flags], {
    env: {},
    stdout: to('stdout'),
    stderr: to('stderr'),
  });
  return { code, ...output, objects: parseAllDocuments(output.stdout).map((document) => document.toJS()) };
}

const DEVFILE = `schemaVersion: 2.2.0
metadata: { name: demo }
components:
  - name: tools
    container:
      image: tools
      env: [{ name: GREETING, value: olá }]
      endpoints: [{ name: web, targetPort: 8080 }]
`;

it('prints the objects of a devfile', async () => {
  const { code, stderr, objects } = await render(DEVFILE, '--namespace', 'alice');
  expect([code, stderr]).toEqual([0, '']);
  expect(objects.map(({ kind }) => kind)).toEqual([
    'Deployment',
    'PersistentVolumeClaim',
    'DevWorkspaceRouting',
    'Service',
    'Ingress',
    'ConfigMap',
    'ConfigMap',
  ]);
  expect(objects[0].metadata).toMatchObject({ name: 'workspace0000000000000000', namespace: 'alice' });
});

it('prints Routes on OpenShift, and JSON on request', async () => {
  const { stdout } = await render(DEVFILE, '--platform', 'openshift', '-o', 'json');
  expect(JSON.parse(stdout).items).toContainEqual(expect.objectContaining({ kind: 'Route' }));
});

it('takes templates, configuration and automounts from the files', async () => {
  const { objects } = await render(`
apiVersion: workspace.devfile.io/v1alpha2
kind: DevWorkspace
metadata: { name: demo }
spec: { started: true, contributions: [{ name: ide, kubernetes: { name: editor } }] }
---
apiVersion: workspace.devfile.io/v1alpha2
kind: DevWorkspaceTemplate
metadata: { name: editor }
spec: { components: [{ name: editor, container: { image: editor } }] }
---
apiVersion: controller.devfile.io/v1alpha1
kind: DevWorkspaceOperatorConfig
metadata: { name: devworkspace-operator-config }
config: { workspace: { imagePullPolicy: Never } }
---
apiVersion: v1
kind: Secret
metadata: { name: token, labels: { controller.devfile.io/git-credential: true } }
stringData: { credentials: secret }
`);
  expect(objects[0].spec.template.spec.containers).toMatchObject([
    { image: 'editor', imagePullPolicy: 'Never' },
  ]);
  expect(objects.find(({ kind }) => kind === 'Secret').data).toEqual({ credentials: btoa('secret') });
});

it('reads UTF-16, and refuses to guess at other encodings', async () => {
  expect((await render(Buffer.from(`\uFEFF${DEVFILE}`, 'utf16le'))).stdout).toBe(
    (await render(DEVFILE)).stdout,
  );
  expect((await render(Buffer.from(DEVFILE, 'latin1'))).stderr).toContain('line 7: the text is not UTF-8');
});

it('warns of what it ignores', async () => {
  expect(await render(`${DEVFILE}comands: []`)).toMatchObject({
    code: 0,
    stderr: `evenkeel: warning: ${file}: line 9: comands: unknown field, ignored\n`,
  });
});

it.each([
  [
    DEVFILE.replace('8080', 'http'),
    'line 8: components[0].container.endpoints[0].targetPort: expected a whole number, found "http"',
  ],
  [
    `${DEVFILE}parent: { kubernetes: { name: base } }`,
    'Error processing devfile: plugin for component parent not found',
  ],
  ['', 'expected one devfile or DevWorkspace, found 0'],
])('fails with one line that names the file (%#)', async (content, message) => {
  expect(await render(content)).toMatchObject({
    code: 1,
    stdout: '',
    stderr: `evenkeel: ${file}: ${message}\n`,
  });
});
