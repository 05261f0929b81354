import { Annotation, Attribute, type Template } from '@evenkeel/devworkspace-api';
import { container, importerOf, names, project } from '../workspace/workspace.fixture';
import { flatten } from './flatten';

const run = (template: Template, contents: Record<string, Template> = {}, options = {}) =>
  flatten(template, { namespace: 'alice', importer: importerOf(contents), ...options });
const flat = async (...args: Parameters<typeof run>) => (await run(...args)).template;
const plugin = (name: string, more = {}) => ({ name, plugin: { uri: name, ...more } });

describe('imports', () => {
  it('orders parent, contributions, plugins and own components, and marks the outermost import', async () => {
    const { components = [] } = await flat(
      {
        parent: { id: 'base', registryUrl: 'https://registry.test/v2/' },
        components: [container('own'), plugin('outer')],
      },
      {
        'https://registry.test/v2/devfiles/base': { components: [container('inherited')] },
        editor: { components: [container('contributed')] },
        outer: { components: [plugin('inner')] },
        inner: { components: [container('nested')] },
      },
      { contributions: [{ name: 'ide', kubernetes: { name: 'editor' } }] },
    );
    expect(components.map(({ name, attributes }) => [name, attributes?.[Attribute.importedBy]])).toEqual([
      ['inherited', 'parent'],
      ['contributed', 'ide'],
      ['nested', 'outer'],
      ['own', undefined],
    ]);
  });

  it("imports another namespace's template only if it agrees", async () => {
    const allowing = (namespaces: string) =>
      flat(
        { parent: { kubernetes: { name: 'base', namespace: 'shared' } } },
        {},
        {
          importer: importerOf(
            { base: { variables: { a: 'b' } } },
            { [Annotation.allowImportFrom]: namespaces },
          ),
        },
      );
    await expect(allowing('bob,alice')).resolves.toEqual({ variables: { a: 'b' } });
    await expect(allowing('bob,alice2')).rejects.toThrow('plugin for component parent not found');
  });

  const chain = Object.fromEntries(
    Array.from({ length: 12 }, (_, i) => [`p${i}`, { components: [plugin(`p${i + 1}`)] }]),
  );
  const many = (count: number) => ({
    components: Array.from({ length: count }, (_, i) => ({ name: `p${i}`, plugin: { uri: 'a' } })),
  });
  it.each<[string, Template, Record<string, Template>]>([
    ['failed to resolve component a by URI: no a', { components: [plugin('a')] }, {}],
    [
      'cycle in references: devworkspace -> a -> b -> a',
      { components: [plugin('a')] },
      { a: { components: [plugin('b')] }, b: { components: [plugin('a')] } },
    ],
    ['parents containing plugins or parents', { parent: { uri: 'a' } }, { a: { parent: { uri: 'b' } } }],
    [
      'Some Variables are already defined in parent: x.',
      { parent: { uri: 'a' }, variables: { x: '' } },
      { a: { variables: { x: '' } } },
    ],
    [
      'Some Commands do not override any existing element: x.',
      { components: [plugin('a', { commands: [{ id: 'x' }] })] },
      { a: {} },
    ],
    ['nested deeper than the limit of 10', { components: [plugin('p0')] }, chain],
    ['more than the limit of 50 imports', many(51), { a: {} }],
    [
      'together are larger than the limit of 2 MiB',
      many(6),
      { a: { variables: { x: 'x'.repeat(400_000) } } },
    ],
  ])('fails with: %s', async (message, template, contents) => {
    await expect(run(template, contents)).rejects.toThrow(message);
  });

  it('collapses volumes of one name into the largest', async () => {
    const { components } = await flat(
      { components: [{ name: 'cache', volume: { size: '1Gi', ephemeral: true } }, plugin('a')] },
      { a: { components: [{ name: 'cache', volume: { size: '2G' } }] } },
    );
    expect(components).toEqual([{ name: 'cache', volume: { size: '2G' } }]);
  });

  it('uses the default template for a workspace without components, and keeps its projects', async () => {
    const defaultTemplate = { components: [container('standard')], projects: [project('a')] };
    const result = await flat({ projects: [project('b')] }, {}, { defaultTemplate });
    expect([names(result.components), names(result.projects)]).toEqual([['standard'], ['a', 'b']]);
  });
});

describe('overrides', () => {
  const env = (...pairs: string[]) => pairs.map((pair) => ({ name: pair[0] ?? '', value: pair.slice(1) }));
  async function override(original: Template, overrides: object) {
    return flat({ parent: { uri: 'base', ...overrides } }, { base: original });
  }

  it('merge keyed lists, replace other lists, and ignore empty text', async () => {
    const { components } = await override(
      { components: [container('a', { args: ['x', 'y'], env: env('A1', 'B1', 'C1') })] },
      { components: [{ name: 'a', container: { image: '', args: ['z'], env: env('N2', 'C2') } }] },
    );
    expect(components?.[0]?.container).toEqual({
      image: 'a-image',
      args: ['z'],
      env: env('N2', 'A1', 'B1', 'C2'),
    });
  });

  it("replace the member of a union, an attribute's value and a composite's steps", async () => {
    const result = await override(
      {
        components: [container('a', {}, { x: { old: 1 }, y: 1 })],
        commands: [{ id: 'all', composite: { commands: ['a', 'b'] } }],
      },
      {
        components: [{ name: 'a', volume: {}, attributes: { x: { new: 1 } } }],
        commands: [{ id: 'all', composite: { commands: ['c'] } }],
      },
    );
    expect(result.components).toEqual([
      { name: 'a', volume: {}, attributes: { x: { new: 1 }, y: 1, [Attribute.importedBy]: 'parent' } },
    ]);
    expect(result.commands?.[0]?.composite).toEqual({ commands: ['c'] });
  });

  it('treat __proto__ as data', async () => {
    const attributes = (value: string) => JSON.parse(`{"__proto__": {"polluted": "${value}"}}`);
    const result = await override(
      { attributes: attributes('old'), components: [container('a')] },
      { attributes: attributes('new'), components: [{ name: 'a', container: {} }] },
    );
    expect(JSON.stringify(result.attributes)).toBe('{"__proto__":{"polluted":"new"}}');
    expect({}).not.toHaveProperty('polluted');
  });
});

describe('variables', () => {
  it('are replaced in the fields that take them, as plain text', async () => {
    const { template, warnings } = await run({
      variables: { v: '$&{{v}}' },
      components: [
        container('a', { image: 'i:{{ v }}', cpuLimit: '{{v}}', args: ['{{nope}}', '{{constructor}}'] }),
      ],
      projects: [{ name: 'p', git: { remotes: { '{{v}}': '{{v}}' } } }],
    });
    expect(template.components?.[0]?.container).toEqual({
      image: 'i:$&{{v}}',
      cpuLimit: '{{v}}',
      args: ['{{nope}}', '{{constructor}}'],
    });
    expect(template.projects?.[0]?.git?.remotes).toEqual({ '$&{{v}}': '$&{{v}}' });
    expect(warnings).toEqual([
      "Error processing variable replacements: invalid variables in component a: 'constructor', 'nope'",
    ]);
  });

  it('cannot expand without bound', async () => {
    const template = {
      variables: { v: 'x'.repeat(100_000) },
      components: [container('a', { image: '{{v}}'.repeat(100_000) })],
    };
    await expect(run(template)).rejects.toThrow('variables expand to more than the limit');
  });
});

describe('container contributions', () => {
  const editor = {
    components: [
      container(
        'editor',
        { memoryLimit: '512Mi', cpuLimit: '1', env: [{ name: 'A', value: 'b' }] },
        { [Attribute.containerContribution]: true },
      ),
    ],
    commands: [{ id: 'start', exec: { component: 'editor', commandLine: '{{undefined}}' } }],
  };

  it('fold into the first willing container, even when a variable is undefined', async () => {
    const unwilling = container('db', {}, { [Attribute.mergeContribution]: 'false' });
    const { template, warnings } = await run(
      { components: [unwilling, container('tools', { memoryLimit: '1Gi' }), plugin('ide')] },
      { ide: editor },
    );
    expect(template.components).toEqual([
      unwilling,
      container(
        'tools',
        { memoryLimit: '1536Mi', env: [{ name: 'A', value: 'b' }] },
        { [Attribute.mergedContributions]: 'ide' },
      ),
    ]);
    expect(template.commands?.[0]?.exec?.component).toBe('tools');
    expect(warnings).toHaveLength(1);
  });

  it('stay containers without a target', async () => {
    expect(names((await flat({ components: [plugin('ide')] }, { ide: editor })).components)).toEqual([
      'editor',
    ]);
  });
});
