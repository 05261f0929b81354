const { ConfigMap, defineController, defineKind, Type } = require('@evenkeel/runtime');

const Greeting = defineKind({
  group: 'example.dev',
  version: 'v1',
  kind: 'Greeting',
  schema: Type.Object({
    spec: Type.Object({ to: Type.String() }),
    status: Type.Object({
      conditions: Type.Array(Type.Object({ type: Type.String(), status: Type.String() })),
    }),
  }),
});

const greeting = Greeting.manifest({ metadata: { name: 'hello' }, spec: { to: 'world' } });

const greeter = defineController({
  name: 'greeter',
  for: Greeting,
  owns: [ConfigMap],
  async reconcile({ metadata: { name, namespace }, spec }, { client }) {
    await client.apply(
      ConfigMap.manifest({ metadata: { name, namespace }, data: { text: `Hello, ${spec.to}` } }),
    );
    return { status: { conditions: [{ type: 'Ready', status: 'True' }] } };
  },
});

module.exports = { Greeting, greeting, greeter };
