import fc from 'fast-check';
import { parse } from 'yaml';
import { readDevfile, readManifest, readObjects, readTemplate } from './read';

const devfile = (body: string) => `schemaVersion: 2.2.0\n${body}`;
const withContainer = (fields: string) =>
  devfile(`components:\n  - name: tools\n    container:\n      ${fields}\n`);
const CLEAN = withContainer('image: node\n      args:\n        - |\n          one\n          two');

it.each([
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['a BOM', `\uFEFF${CLEAN}`],
  ['document markers', `---\n# nothing\n---\n${CLEAN}...\n---\n`],
  ['JSON with tabs', JSON.stringify(parse(CLEAN), null, '\t')],
])('reads a devfile with %s', (_form, text) => {
  expect(readDevfile(text)).toEqual({
    components: [{ name: 'tools', container: { image: 'node', args: ['one\ntwo\n'] } }],
  });
});

it('keeps the spelling of unquoted values where text is meant', () => {
  const text = withContainer(
    '{ image: a, args: [1.10, 007, 1e3, true, no, 2024-01-02, 12345678901234567890], mountSources: no, env: [{ name: A, value: }] }',
  );
  expect(readDevfile(text).components?.[0]?.container).toEqual({
    image: 'a',
    args: ['1.10', '007', '1e3', 'true', 'no', '2024-01-02', '12345678901234567890'],
    mountSources: false,
    env: [{ name: 'A', value: '' }],
  });
});

it('reads anchors, merges, and octal modes in attributes', () => {
  const { attributes } = readTemplate('attributes:\n  a: &a { mode: 0640, x: 1 }\n  b: { x: 2, <<: [*a] }');
  expect(attributes?.b).toEqual({ mode: 0o640, x: 2 });
});

it('reads the content of a DevWorkspace and of a DevWorkspaceTemplate', () => {
  expect(readDevfile('kind: DevWorkspace\nspec: { template: { variables: { a: 1 } } }')).toEqual({
    variables: { a: '1' },
  });
  expect(readDevfile('kind: DevWorkspaceTemplate\nspec: { variables: { a: 1 } }')).toEqual({
    variables: { a: '1' },
  });
  expect(() => readDevfile('<html>', 'there')).toThrow(
    "could not find devfile or devworkspace object at 'there'",
  );
});

const bomb = (use: (alias: string) => string) =>
  devfile(
    `attributes:\n  a0: &a0 { x: ${'x'.repeat(1000)} }\n${Array.from({ length: 12 }, (_, i) => `  a${i + 1}: &a${i + 1} ${use(`[${`*a${i},`.repeat(9)}]`)}\n`).join('')}`,
  );

it.each([
  ['line 5: components[0].container: image is required', withContainer('args: []')],
  ['line 5: components[0].container.args: expected a list, found "sleep"', withContainer('args: sleep')],
  [
    'line 5: components[0].container.image: expected text, found a map; put quotes',
    withContainer('image: {{tag}}'),
  ],
  ['line 6: the key image is repeated', withContainer('image: a\n      image: b')],
  ['"ftp" is not one of http, https', withContainer('endpoints: [{ protocol: ftp }]')],
  [
    'line 2: components[0].name: "Tools" must be lower-case letters',
    devfile('components: [{ name: Tools }]'),
  ],
  ['line 2: components[0]: needs exactly one of container, kubernetes', devfile('components: [{ name: a }]')],
  ['line 3: invalid YAML', devfile('components:\n\t- name: a')],
  ['found "80"; remove the quotes', withContainer('endpoints: [{ targetPort: "80" }]')],
  ['check the Markdown code fence', `\`\`\`yaml\n${CLEAN}\`\`\``],
  ['check the non-breaking spaces', CLEAN.replace(': ', ':\u00A0')],
  ['the alias *a has no anchor', devfile('attributes: *a')],
  ["unsupported schemaVersion '1.0.0'", 'schemaVersion: 1.0.0'],
  [
    'workspace.devfile.io/v1alpha1 is not supported',
    'apiVersion: workspace.devfile.io/v1alpha1\nkind: DevWorkspace',
  ],
  ['expected a devfile (with schemaVersion 2.x)', 'components: []'],
  ['larger than the limit of 512 KiB', `#${'x'.repeat(600_000)}`],
  ['aliases expand to more than the limit', bomb(String)],
  ['aliases expand to more than the limit', bomb((aliases) => `{ <<: ${aliases} }`)],
  ['nested deeper than the limit of 64', devfile('attributes: &self { a: *self }')],
  [
    'nested deeper than the limit of 64',
    devfile(`attributes: { a: ${'['.repeat(20_000)}${']'.repeat(20_000)} }`),
  ],
])('refuses a file: %s', (message, text) => {
  expect(() => readObjects(text)).toThrow(message);
});

it('applies defaults and warns of unknown fields, as the API server does', () => {
  expect(readObjects(withContainer('{ image: a, memorylimit: 1Gi }'))).toMatchObject({
    objects: [
      {
        kind: 'DevWorkspace',
        spec: { template: { components: [{ container: { sourceMapping: '/projects' } }] } },
      },
    ],
    warnings: ['line 5: components[0].container.memorylimit: unknown field, ignored'],
  });
});

it.each([
  ['Node.js Runtime', 'node-js-runtime'],
  ['""', undefined],
])('makes an object name of the title %s', (title, name) => {
  expect(readObjects(devfile(`metadata: { name: ${title} }`)).objects[0]?.metadata.name).toBe(name);
});

it('reads what has no schema as kubectl does, but keeps `yes` where Kubernetes takes only text', () => {
  const spec = `{ hostNetwork: no, nodeSelector: { gpu: yes }, volumes: [{ name: y, secret: { secretName: n, defaultMode: 0644, optional: on } }],
    containers: [{ args: [on, 1_000], env: [{ name: A, value: off }], ports: [{ containerPort: 8_080 }] }] }`;
  const expected = {
    hostNetwork: false,
    nodeSelector: { gpu: 'yes' },
    volumes: [{ name: 'y', secret: { secretName: 'n', defaultMode: 0o644, optional: true } }],
    containers: [
      { args: ['on', '1_000'], env: [{ name: 'A', value: 'off' }], ports: [{ containerPort: 8080 }] },
    ],
  };
  expect(readManifest(`apiVersion: v1\nkind: Pod\nspec: ${spec}`).spec).toEqual(expected);
  expect(
    readDevfile(devfile(`attributes: { flag: yes, value: 1, on: true, pod-overrides: { spec: ${spec} } }`)),
  ).toEqual({
    attributes: { flag: true, value: 1, on: true, 'pod-overrides': { spec: expected } },
  });
});

it('holds the inlined objects of a workspace to one limit', () => {
  const [text, spent] = [`apiVersion: v1\nkind: Thing${'\n'.repeat(60_000)}`, { tokens: 0 }];
  expect(readManifest(text, spent).kind).toBe('Thing');
  expect(() => readManifest(text, spent)).toThrow('limit of 100000 tokens');
});

it('reads a damaged devfile or says what is wrong, and never trips', () => {
  const whole = withContainer(
    '{ image: &a a, env: [{ name: *a, value: 1 }], mountSources: no }\nattributes: { <<: { a: [1] } }',
  );
  const scrap = fc.constantFrom(
    ...'[]{},:-?#|"\n ',
    '',
    '~',
    '*a',
    '&a ',
    '<<: ',
    '__proto__',
    '\n---\n',
    '\nkind: DevWorkspace\n',
  );
  const edits = fc.array(fc.tuple(fc.nat(whole.length), fc.nat(12), scrap), { minLength: 1, maxLength: 3 });
  const property = fc.property(
    edits,
    fc.constantFrom(readDevfile, readManifest, readObjects),
    (changes, read) => {
      const text = changes.reduce(
        (sum, [at, cut, put]) => sum.slice(0, at) + put + sum.slice(at + cut),
        whole,
      );
      try {
        return typeof read(text) === 'object';
      } catch (error) {
        return ['Error', 'YamlError'].includes(error.name);
      }
    },
  );
  fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: 500 });
});
