import { among, annotations, labels, labelValue, qualifiedName } from '../rules/checks';
import { forbidden, required } from '../rules/problems';
import type { Problems, Rulebook } from '../rules/rules';

/** The values of a requirement on labels must suit its operator. */
export function operandProblems({
  operator = '',
  values,
}: {
  operator?: string;
  values?: readonly string[];
}): Problems {
  return [
    ['In', 'NotIn'].includes(operator) && !values && required('values', `the operator is ${operator}`),
    ['Exists', 'DoesNotExist'].includes(operator) &&
      values &&
      forbidden('values', `the operator is ${operator}`),
  ];
}

export const COMMON: Rulebook = {
  /** Of a template. */
  ObjectMeta: { fields: { labels, annotations }, unchecked: ['ownerReferences'] },
  LabelSelector: { fields: { matchLabels: labels } },
  LabelSelectorRequirement: {
    fields: {
      key: qualifiedName,
      operator: among('In', 'NotIn', 'Exists', 'DoesNotExist'),
      values: labelValue,
    },
    check: operandProblems,
  },
};
