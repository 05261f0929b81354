import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { blocksIn, PAGES, proseOf, ROOT, textOf } from './pages';

const NOT_FOR_USERS = /CHANGELOG|architecture|contributing/;
const BUILT_IN_KINDS = /\/kind\/built-in(-parts)?\.d\.ts$/;

const entries = readdirSync(join(ROOT, 'packages')).map((name) => ({
  name,
  file: join(ROOT, 'packages', name, 'dist/index.d.ts'),
}));
const program = ts.createProgram(
  entries.map(({ file }) => file),
  { module: ts.ModuleKind.NodeNext, types: [] },
);
const checker = program.getTypeChecker();

const resolved = (symbol: ts.Symbol) =>
  symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
const fileOf = (node: ts.Node) => node.getSourceFile().fileName;

const exported = entries.flatMap(({ name: library, file }) =>
  checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)))
    .map((symbol) => ({ library, name: symbol.name, symbol: resolved(symbol) })),
);

/** Every word that the users' pages set as code. */
const documented = new Set(
  PAGES.filter((page) => !NOT_FOR_USERS.test(page))
    .flatMap((page) => [
      ...blocksIn(textOf(page)).map(({ code }) => code),
      ...(proseOf(page).match(/`[^`\n]+`/g) ?? []),
    ])
    .flatMap((code) => code.match(/\w+/g) ?? []),
);

/** These symbols, and all that their declarations mention, however indirectly. */
function withMentioned(symbols: ts.Symbol[]): Set<ts.Symbol> {
  const found = new Set(symbols);
  function visit(node: ts.Node): void {
    const symbol = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
    if (symbol) found.add(resolved(symbol));
    node.forEachChild(visit);
  }
  for (const { declarations = [] } of found)
    for (const node of declarations) if (!fileOf(node).includes('/node_modules/')) visit(node);
  return found;
}

function isErrorClass(symbol: ts.Symbol): boolean {
  return Boolean(symbol.flags & ts.SymbolFlags.Class) && symbol.name.endsWith('Error');
}

test('a main entry exports only documented names, the types of their signatures, built-in kinds and errors', () => {
  const inSignatures = withMentioned(
    exported
      .filter(({ name, symbol }) => documented.has(name) || isErrorClass(symbol))
      .map(({ symbol }) => symbol),
  );
  const isType = ({ flags }: ts.Symbol) => !(flags & (ts.SymbolFlags.Variable | ts.SymbolFlags.Function));
  const strays = exported
    .filter(({ name }) => !documented.has(name))
    .filter(({ symbol }) => !(isType(symbol) && inSignatures.has(symbol)))
    .filter(({ symbol }) => !BUILT_IN_KINDS.test(fileOf(symbol.declarations[0])));
  expect(strays.map(({ library, name }) => `${library}: ${name}`)).toEqual([]);
});

test('no name means one thing in one library and another in the next', () => {
  const names = exported.map(({ name }) => name);
  expect(names.filter((name, index) => names.indexOf(name) < index)).toEqual([]);
});
