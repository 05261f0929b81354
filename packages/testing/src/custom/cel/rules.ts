import { type CelInput, type CelResult, isCelError, parse, plan } from '@bufbuild/cel';
import { type JsonRecord, messageOf, stringAt } from '@evenkeel/runtime';
import { StatusError } from '../../api/status-error';
import type { Problems } from '../../rules/rules';
import type { Schema } from '../../schema/schema';
import { environment } from './library';
import { expandMacros } from './macros';
import { optional, withoutOptionalSyntax } from './optionals';
import { lackingFunctions, reads, undeclaredFields } from './syntax';
import type { Expression } from './tree';
import { toCel } from './values';

/** A value that has rules. */
export interface Subject {
  readonly value: unknown;
  readonly old: unknown;
  readonly schema: Schema;
  isUnchanged(): boolean;
}

interface Program {
  readonly tree: Expression;
  readonly usesOld: boolean;
  run(variables: Record<string, CelInput>): CelResult;
}

const CAUSES: Readonly<Partial<Record<string, string>>> = {
  FieldValueForbidden: 'Forbidden',
  FieldValueRequired: 'Required value',
  FieldValueDuplicate: 'Duplicate value',
};
const programs = new Map<string, Program>();

function compile(expression: string): Program {
  try {
    const parsed = parse(withoutOptionalSyntax(expression));
    expandMacros(parsed.expr);
    const lacking = new Set(lackingFunctions(parsed.expr));
    if (lacking.size > 0) throw new TypeError(`it lacks ${[...lacking].join(', ')}`);
    return { tree: parsed.expr, usesOld: reads(parsed.expr, 'oldSelf'), run: plan(environment, parsed) };
  } catch (error) {
    const cause = `the test cluster cannot evaluate the CEL rule ${JSON.stringify(expression)}: ${messageOf(error)}`;
    throw new StatusError(501, 'NotImplemented', `${cause}. Seed the object, or use the local cluster`);
  }
}

function programOf(expression: string, schema: Schema): Program {
  const program = programs.get(expression) ?? compile(expression);
  programs.set(expression, program);
  const [field] = undeclaredFields(program.tree, { self: schema, oldSelf: schema });
  if (field === undefined) return program;
  const cause = `the CEL rule ${JSON.stringify(expression)} reads the undefined field ${field}`;
  throw new StatusError(500, '', `${cause}, so a real server refuses the CRD`);
}

function problemOf(rule: JsonRecord, subject: Subject): Problems {
  const { value, schema } = subject;
  const old = subject.old ?? undefined;
  const expression = stringAt(rule, 'rule') ?? '';
  const program = programOf(expression, schema);
  if (program.usesOld ? old === undefined && rule.optionalOldSelf !== true : subject.isUnchanged())
    return undefined;

  const before = old === undefined ? undefined : toCel(old, schema);
  const variables = {
    self: toCel(value, schema),
    oldSelf: rule.optionalOldSelf === true ? optional(before) : (before ?? null),
  };
  const result = program.run(variables);
  if (result === true) return undefined;
  if (isCelError(result)) return `: Invalid value: ${result.message} evaluating rule: ${expression}`;

  const source = stringAt(rule, 'messageExpression');
  const computed = source && programOf(source, schema).run(variables);
  const message = typeof computed === 'string' && computed.trim() ? computed : stringAt(rule, 'message');
  const path = (stringAt(rule, 'fieldPath') ?? '').replace(/\['(.*?)'\]/g, '.$1').slice(1);
  return `${path}: ${CAUSES[stringAt(rule, 'reason') ?? ''] ?? 'Invalid value'}: ${message ?? `failed rule: ${expression}`}`;
}

/** What a value's `x-kubernetes-validations` object to. */
export function ruleProblems(subject: Subject): Problems {
  return subject.schema['x-kubernetes-validations']?.map((rule) => problemOf(rule, subject));
}
