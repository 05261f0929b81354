import type { parse } from '@bufbuild/cel';
import { entrySchema, type Schema } from '../../schema/schema';
import { environment } from './library';
import { namesOf } from './values';

export type Expression = ReturnType<typeof parse>['expr'];

/** The schema of each variable that has one. */
type Scope = Readonly<Partial<Record<string, Schema>>>;

function childrenOf(node: Expression | undefined): (Expression | undefined)[] {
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

const nodesIn = (node: Expression | undefined): Expression[] =>
  node ? [node, ...childrenOf(node).flatMap(nodesIn)] : [];

const variableIn = (node: Expression | undefined): string | undefined =>
  node?.exprKind.case === 'identExpr' ? node.exprKind.value.name : undefined;

export const reads = (root: Expression, variable: string): boolean =>
  nodesIn(root).some((node) => variableIn(node) === variable);

/** The calls that no function of the library fits, such as `findAll(_, _)`. Operators do not start with a letter. */
export function lackingFunctions(root: Expression): string[] {
  return nodesIn(root).flatMap(({ exprKind }) => {
    if (exprKind.case !== 'callExpr' || !/^[a-z]/i.test(exprKind.value.function)) return [];
    const { function: name, target, args } = exprKind.value;
    const has = (fullName: string, isMethod: boolean): boolean =>
      [...(environment.funcs.find(fullName) ?? [])].some(
        (its) => its.arguments.length === args.length && Boolean(its.target) === isMethod,
      );
    const isKnown = has(name, Boolean(target)) || has(`${variableIn(target) ?? ''}.${name}`, false);
    return isKnown ? [] : [`${name}(${args.map(() => '_').join(', ')})`];
  });
}

/** The fields that an expression selects, and that their structs do not declare. */
export function undeclaredFields(root: Expression, variables: Scope): string[] {
  const found: string[] = [];
  function schemaOf(node: Expression | undefined, scope: Scope): Schema | undefined {
    if (!node) return undefined;
    const { case: kind, value } = node.exprKind;
    if (kind === 'identExpr') return scope[value.name];
    if (kind === 'selectExpr') {
      const holder = schemaOf(value.operand, scope);
      if (!holder?.properties || holder['x-kubernetes-embedded-resource'])
        return holder && entrySchema(holder);
      const [, field] =
        Object.entries(holder.properties).find(([name]) => namesOf(name).includes(value.field)) ?? [];
      if (!field && !entrySchema(holder)) found.push(value.field);
      return field;
    }
    if (kind === 'comprehensionExpr')
      schemaOf(value.loopStep, { ...scope, [value.iterVar]: schemaOf(value.iterRange, scope)?.items });
    else for (const child of childrenOf(node)) schemaOf(child, scope);
    return undefined;
  }
  schemaOf(root, variables);
  return found;
}
