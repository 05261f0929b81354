import type { MergeRules } from './strategic-merge';

export const KUBERNETES_RULES: MergeRules = {
  listKeys: new Map([
    ...['volumes', 'imagePullSecrets', 'schedulingGates', 'resourceClaims', 'env'].map(
      (list) => [list, 'name'] as const,
    ),
    ['volumeMounts', 'mountPath'],
    ['volumeDevices', 'devicePath'],
    ['ports', 'containerPort'],
    ['hostAliases', 'ip'],
    ['topologySpreadConstraints', 'topologyKey'],
  ]),
};

const PROJECT_LISTS = ['projects', 'starterProjects', 'dependentProjects'];

export const DEVFILE_RULES: MergeRules = {
  listKeys: new Map([
    ...['components', 'env', 'endpoints', 'volumeMounts', ...PROJECT_LISTS].map(
      (list) => [list, 'name'] as const,
    ),
    ['commands', 'id'],
  ]),
  shallow: ['attributes', 'variables'],
  unions: new Map<string, readonly string[]>([
    ['components', ['container', 'kubernetes', 'openshift', 'volume', 'image', 'plugin', 'custom']],
    ['commands', ['exec', 'apply', 'composite', 'custom']],
    ...PROJECT_LISTS.map((list) => [list, ['git', 'zip', 'custom']] as const),
    ['kubernetes', ['uri', 'inlined']],
    ['openshift', ['uri', 'inlined']],
    ['plugin', ['uri', 'id', 'kubernetes']],
    ['dockerfile', ['uri', 'devfileRegistry', 'git']],
  ]),
  ignoreEmpty: true,
};
