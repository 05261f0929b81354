import type { Definition } from './definitions';
import { SchemaPrinter } from './schema-printer';
import { docComment, literal, typeName } from './source-text';

/** The module imports the first two, and compilers' output needs the third. */
const RESERVED = ['ObjectOf', 'ManifestMeta', 'Object'];

/** The source of a module that exports a kind for each served version. */
export function moduleOf(definitions: readonly Definition[]): string {
  const printer = new SchemaPrinter();
  for (const name of RESERVED) printer.claim(name);
  const groups = new Map<string, number>();
  for (const { kind } of definitions) groups.set(kind, (groups.get(kind) ?? 0) + 1);

  // Kinds get their names before any of their parts does, in an order that the files' does not change.
  const kinds = definitions
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap(({ group, kind, versions }) => {
      const isAmbiguous = groups.get(kind) !== 1 || RESERVED.includes(typeName(kind));
      const base = isAmbiguous ? typeName(group, kind) : typeName(kind);
      return versions.map((version, index) => ({
        ...version,
        name: printer.claim(index === 0 ? base : typeName(base, version.names.version)),
      }));
    });

  const exported = kinds.map(({ name, names, schema }) => {
    const place = { name: typeName(name), path: [`${names.plural}.${names.group}/${names.version}`] };
    const { stored, written } = printer.root(schema, place);
    const options = Object.entries(names).map(([option, value]) => `  ${option}: ${literal(value)},\n`);
    const types = written === stored ? stored : `${stored}, ${written}`;
    return (
      `${docComment(schema.description)}export const ${name} = declareKind<${types}>({\n${options.join('')}});\n` +
      `export type ${name} = ObjectOf<typeof ${name}>;\n`
    );
  });
  const imported = [
    'declareKind',
    ...(printer.usesManifestMeta ? ['type ManifestMeta'] : []),
    'type ObjectOf',
  ];
  return [
    '// Printed by `evenkeel types`. When the CRDs change, print it again.\n' +
      `import { ${imported.join(', ')} } from "@evenkeel/runtime";\n`,
    ...exported,
    ...printer.declarations,
  ].join('\n');
}
