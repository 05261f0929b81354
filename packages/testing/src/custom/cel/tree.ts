import type { parse } from '@bufbuild/cel';

export type Expression = ReturnType<typeof parse>['expr'];

export function childrenOf(node: Expression | undefined): (Expression | undefined)[] {
  if (!node) return [];
  const { case: kind, value } = node.exprKind;
  if (kind === 'selectExpr') return [value.operand];
  if (kind === 'callExpr') return [value.target, ...value.args];
  if (kind === 'listExpr') return value.elements;
  if (kind === 'comprehensionExpr') return [value.iterRange, value.loopStep];
  if (kind !== 'structExpr') return [];
  return value.entries.flatMap(({ keyKind, value: entry }) =>
    keyKind.case === 'mapKey' ? [keyKind.value, entry] : [entry],
  );
}

export const nodesIn = (node: Expression | undefined): Expression[] =>
  node ? [node, ...childrenOf(node).flatMap(nodesIn)] : [];

export const variableIn = (node: Expression | undefined): string | undefined =>
  node?.exprKind.case === 'identExpr' ? node.exprKind.value.name : undefined;
