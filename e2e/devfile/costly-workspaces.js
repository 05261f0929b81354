// Gives small workspaces that are costly to read to admission and to the controller, and prints what each said.
const { DevWorkspace, effectiveConfig } = require('@evenkeel/devworkspace-api');
const { Namespace } = require('@evenkeel/runtime');
const { createTestCluster } = require('@evenkeel/testing');
const { workspaceWebhooks } = require('@evenkeel/webhook-config-controller');
const { previewWorkspace } = require('@evenkeel/workspace-controller');

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const inlining = (count, body) =>
  times(count, (index) => ({
    name: `c${index}`,
    kubernetes: {
      deployByDefault: true,
      inlined: `apiVersion: v1\nkind: ConfigMap\nmetadata: { name: c${index} }\n${body}`,
    },
  }));
const aliases = times(5, (level) => `a${level + 1}: &a${level + 1} [${times(9, () => `*a${level}`)}]`).join(
  '\n',
);
const tools = { name: 'tools', container: { image: 'x' } };

const TEMPLATES = {
  'variables into a list': {
    variables: { v: '1,'.repeat(1000) },
    components: inlining(1, `x: [${'{{v}}'.repeat(250)}]`),
  },
  'variables into brackets': {
    variables: { v: '['.repeat(2000) },
    components: inlining(1, `x: a\ny: ${'{{v}}'.repeat(250)}`),
  },
  'variables into many objects': {
    variables: { v: 'a'.repeat(2000) },
    components: inlining(40, `x: a${'{{v}}'.repeat(20)}`),
  },
  'variables into a container': {
    variables: { v: 'a\n'.repeat(1000) },
    components: [{ name: 'tools', container: { image: 'x', args: ['{{v}}'.repeat(1100)] } }],
  },
  'aliases in many objects': { components: inlining(50, `a0: &a0 {}\n${aliases}`) },
  'nested composites': {
    components: [tools],
    commands: [{ id: 'a', composite: { commands: times(10_000, () => 'a') } }],
    events: { postStart: times(10_000, () => 'a') },
  },
  'deep attributes': { attributes: times(2500, () => 0).reduce((a) => ({ a }), {}) },
};

async function main() {
  const cluster = createTestCluster({ kinds: [DevWorkspace], webhooks: workspaceWebhooks() });
  cluster.seed(Namespace.manifest({ metadata: { name: 'team' } }));
  const say = (work) =>
    work.then(
      () => 'accepted',
      ({ message }) => message.slice(0, 400),
    );
  const answers = {};
  for (const [name, template] of Object.entries(TEMPLATES)) {
    const workspace = DevWorkspace.manifest({
      metadata: { name: 'w', namespace: 'team' },
      spec: { started: true, template },
    });
    const stored = { ...workspace, metadata: { ...workspace.metadata, uid: '0'.repeat(32) } };
    answers[name] = {
      // The test cluster itself has no stack for that one; `e2e/webhook/rights.test.ts` gives it to a real one.
      admission:
        name === 'deep attributes'
          ? undefined
          : await say(cluster.client.create(workspace, { dryRun: true })),
      controller: await say(
        previewWorkspace(stored, { config: effectiveConfig(), template: () => undefined }),
      ),
    };
  }
  console.log(JSON.stringify(answers));
}

main();
