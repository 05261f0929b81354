export { defineOperator, type Operator } from './define-operator';
export type {
  FromOptions,
  OperatorContext,
  OperatorDefinition,
  OperatorParts,
} from './definition/definition';
export type { CommonSettings } from './settings/common';
