import { celMethod, CelScalar, isCelList, isCelMap, parse } from '@bufbuild/cel';
import { type Expression, nodesIn, variableIn } from './tree';

// The macros that the library lacks, spelt with those that it has. `TARGET` and `BODY` stand for the call's own parts.

const { DYN } = CelScalar;

const overPairs =
  (macro: string) =>
  ([key, value]: readonly string[]): string =>
    `TARGET.pairs().${macro}(PAIR, [PAIR[0]].all(${key ?? ''}, [PAIR[1]].all(${value ?? ''}, BODY)))`;

/** By name and number of variables. */
const MACROS = new Map<string, (variables: readonly string[]) => string>([
  ['all/2', overPairs('all')],
  ['exists/2', overPairs('exists')],
  ['existsOne/2', overPairs('exists_one')],
  ['exists_one/2', overPairs('exists_one')],
  ['optMap/1', (name) => `TARGET.contents().map(${name.join()}, BODY).optionalAt(0)`],
  [
    'optFlatMap/1',
    (name) => `TARGET.contents().map(${name.join()}, BODY).optionalAt(0).orValue(optional.none())`,
  ],
  // The library has expanded every `has` but that of an optional chain.
  ['has/0', () => 'BODY.hasValue()'],
]);

export const PAIRS = celMethod('pairs', DYN, [], DYN, function () {
  if (isCelList(this)) return [...this].map((item, i) => [BigInt(i), item]);
  if (isCelMap(this)) return [...this];
  throw new TypeError('only a list or a map can be iterated');
});

/** Rewrites the tree in place, from its leaves up. */
export function expandMacros(root: Expression): void {
  for (const node of nodesIn(root).reverse()) {
    if (node.exprKind.case !== 'callExpr') continue;
    const { function: name, target, args } = node.exprKind.value;
    const variables = args.slice(0, -1).flatMap((argument) => variableIn(argument) ?? []);
    const macro = MACROS.get(`${name}/${args.length - 1}`);
    if (!macro || variables.length !== args.length - 1) continue;
    const { expr } = parse(macro(variables));
    const parts = new Map([
      ['TARGET', target],
      ['BODY', args.at(-1)],
    ]);
    for (const hole of nodesIn(expr)) hole.exprKind = (parts.get(variableIn(hole) ?? '') ?? hole).exprKind;
    node.exprKind = expr.exprKind;
  }
}
