import { effectiveConfig } from '@evenkeel/devworkspace-api';
import fc from 'fast-check';
import { DevfileError, planAutomounts, planPod, resolveWorkspace } from './index';
import { kubernetesComponents, metadataConfigMap, podPrivileges } from './internal';

const config = effectiveConfig();
const nested = (levels) =>
  Array.from({ length: levels }).reduce((inner, _, i) => (i % 2 ? [inner] : { a: inner }), 1);

const KEYS = [
  'spec',
  'metadata',
  'volumes',
  'securityContext',
  'volumeMounts',
  'name',
  '$patch',
  '__proto__',
];
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(null, true, 0, '', 'replace', 'delete', '{{v}}'),
    fc.constantFrom(50, 70, 5000).map(nested),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom(...KEYS), tie('value'), { maxKeys: 3 }),
  ),
}));
const ATTRIBUTES = [
  'pod-overrides',
  'container-overrides',
  'workspaceEnv',
  'controller.devfile.io/scc',
  'other',
];
const attributes = fc.dictionary(fc.constantFrom(...ATTRIBUTES), value, { maxKeys: 1 });
const text = fc
  .array(
    fc.tuple(
      fc.constantFrom('{{v}}', '{{', '}}', '[', 'a: ', '\n', '$(A)', 'Secret'),
      fc.constantFrom(1, 2, 300),
    ),
    { maxLength: 3 },
  )
  .map((parts) => parts.map(([part, times]) => part.repeat(times)).join(''));
const template = (name) =>
  fc.record({ attributes, own: attributes, body: text, env: text }).map(({ attributes, own, body, env }) => ({
    attributes,
    components: [
      { name, attributes: own, container: { image: 'x', env: [{ name: 'A', value: env }] } },
      {
        name: `${name}-object`,
        kubernetes: {
          deployByDefault: true,
          inlined: `apiVersion: v1\nkind: ConfigMap\nmetadata: { name: ${name} }\nx: ${body}`,
        },
      },
    ],
  }));

it('gives objects or a message of its own for any attributes and variables, never an overflow', async () => {
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(template('own'), fc.option(template('base')), text, async (own, base, v) => {
      const parent = base ? { kubernetes: { name: 'base' } } : undefined;
      const metadata = { name: 'w', namespace: 'team', uid: 'uid' };
      const spec = { started: true, template: { ...own, parent, variables: { v } } };
      const workspace = { metadata, spec, status: { devworkspaceId: 'id' } };
      try {
        const resolved = await resolveWorkspace(workspace, config, {
          template: () => ({ metadata, spec: base }),
        });
        const pod = planPod(workspace, resolved, { config, automounts: planAutomounts(workspace) });
        podPrivileges(workspace, resolved, pod, { config, serviceAccountName: 'own' });
        kubernetesComponents(workspace, resolved.template);
        metadataConfigMap(workspace, resolved);
        outcomes.add('made');
      } catch (error) {
        expect(error).toBeInstanceOf(DevfileError);
        for (let cause = error; cause; cause = cause.cause)
          expect(cause.name).toMatch(/^(Devfile|Yaml)?Error$/);
        outcomes.add(/limit/.test(error.message) ? 'past a limit' : 'invalid');
      }
    }),
    { seed: 16, numRuns: 400, endOnFailure: true },
  );
  expect([...outcomes].sort()).toEqual(['invalid', 'made', 'past a limit']);
});
