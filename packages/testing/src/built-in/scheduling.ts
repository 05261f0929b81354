import { among, between, dnsLabel, labelValue, positive, qualifiedName, subdomain } from '../rules/checks';
import { checked, eachOf, forbidden, noneOf, required, wrong } from '../rules/problems';
import type { Rulebook } from '../rules/rules';
import { operandProblems } from './common';

const weight = between(1, 100);
const NO_SELECTOR = 'there is no labelSelector';

export const SCHEDULING: Rulebook = {
  NodeSelector: {
    check: ({ nodeSelectorTerms }) =>
      eachOf('nodeSelectorTerms', nodeSelectorTerms, ({ matchExpressions }) =>
        eachOf('matchExpressions', matchExpressions, ({ values }) => checked('values', values, labelValue)),
      ),
  },
  NodeSelectorTerm: {
    check: ({ matchFields }) =>
      eachOf('matchFields', matchFields, ({ key, operator, values }) => [
        checked('key', key, among('metadata.name')),
        checked('operator', operator, among('In', 'NotIn')),
        checked('values', values, subdomain),
        values?.length !== 1 && required('values', 'needs exactly one value'),
      ]),
  },
  NodeSelectorRequirement: {
    fields: { key: qualifiedName },
    check: ({ operator = '', values }) => [
      operandProblems({ operator, values }),
      ['Gt', 'Lt'].includes(operator) &&
        values?.length !== 1 &&
        required('values', 'needs exactly one value'),
    ],
  },
  PreferredSchedulingTerm: { fields: { weight } },
  WeightedPodAffinityTerm: { fields: { weight } },
  PodAffinityTerm: {
    fields: {
      topologyKey: qualifiedName,
      namespaces: dnsLabel,
      matchLabelKeys: qualifiedName,
      mismatchLabelKeys: qualifiedName,
    },
    check: (term) => [
      !term.labelSelector && noneOf(term, ['matchLabelKeys', 'mismatchLabelKeys'], NO_SELECTOR),
      term.matchLabelKeys?.map(
        (key) =>
          term.mismatchLabelKeys?.includes(key) &&
          wrong('matchLabelKeys', key, 'is in mismatchLabelKeys too'),
      ),
    ],
  },
  TopologySpreadConstraint: {
    fields: { maxSkew: positive, minDomains: positive, matchLabelKeys: qualifiedName },
    check: (spread) => [
      spread.whenUnsatisfiable !== 'DoNotSchedule' && noneOf(spread, ['minDomains'], 'needs DoNotSchedule'),
      !spread.labelSelector && noneOf(spread, ['matchLabelKeys'], NO_SELECTOR),
    ],
  },
  Toleration: {
    fields: { key: qualifiedName, value: labelValue },
    check: ({ key, operator, value, effect, tolerationSeconds }) => [
      !key && operator !== 'Exists' && wrong('operator', operator, 'must be Exists when there is no key'),
      operator === 'Exists' && value && wrong('operator', operator, 'takes no value'),
      tolerationSeconds !== undefined &&
        effect !== 'NoExecute' &&
        forbidden('tolerationSeconds', 'needs the effect NoExecute'),
    ],
  },
  Taint: { fields: { key: qualifiedName, value: labelValue } },
  PodSchedulingGate: { fields: { name: qualifiedName } },
  PodReadinessGate: { fields: { conditionType: qualifiedName } },
};
