import { entrySchema, type Schema } from '../../schema/schema';
import { environment } from './library';
import { childrenOf, type Expression, nodesIn, variableIn } from './tree';
import { namesOf } from './values';

/** The schema of each variable that has one. */
type Scope = Readonly<Partial<Record<string, Schema>>>;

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
