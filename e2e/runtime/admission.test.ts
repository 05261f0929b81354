import {
  declareKind,
  defineKind,
  defineMutator,
  defineValidator,
  DeniedError,
  Deployment,
  Pod,
  Type,
  webhookConfigurationsFor,
} from '@evenkeel/runtime';
import { selfSigned } from '../../packages/runtime/src/kubeconfig/certificates.fixture';
import { eventually, request } from '../support';
import { useCluster } from './set-up';

const schema = Type.Object({ spec: Type.Object({ title: Type.String() }) });
const [Page, Foreign] = ['Page', 'Foreign'].map((kind) =>
  defineKind({ group: 'example.dev', version: 'v1', kind, schema }),
);
const test = useCluster({ crds: [Page, Foreign] });
const metadata = { namespace: 'default', name: 'a' };
const containers = [{ name: 'main', image: 'image' }];
const seen = [];

const webhooks = [
  defineValidator({
    name: 'wildcard.example.dev',
    for: Deployment,
    subresources: ['*', 'status'],
    validate: ({ subresource, object }) => void seen.push([subresource, object.kind]),
  }),
  defineValidator({
    name: 'exec.example.dev',
    for: Pod,
    subresources: ['exec'],
    operations: ['CONNECT'],
    validate({ options }) {
      throw new DeniedError(`not ${options.command.join(' ')} in ${options.container}`);
    },
  }),
  defineMutator({
    name: 'careless.example.dev',
    for: [Page, declareKind(Foreign), Pod],
    operations: ['CREATE'],
    mutate: ({ object: { kind, spec } }) =>
      void (kind === 'Pod' ? spec.containers[0].image : spec.title).trim(),
  }),
];

beforeAll(async () => {
  const { client } = test.cluster;
  const pair = await selfSigned('webhooks');
  const { manager } = await test.start([], {
    admission: { webhooks, address: '127.0.0.1:0', tls: async () => pair },
  });
  const server = `https://127.0.0.1:${manager.ports.admission}`;
  const configurations = webhookConfigurationsFor(webhooks, {
    metadata: { name: 'test' },
    server,
    ca: pair.cert,
  });
  await Promise.all(Object.values(configurations).map((configuration) => client.create(configuration)));
});

it('shows a webhook with the wildcard the resource and its subresources', async () => {
  const { client } = test.cluster;
  const labels = { app: 'a' };
  const template = { metadata: { labels }, spec: { containers } };
  const deployment = Deployment.manifest({ metadata, spec: { selector: { matchLabels: labels }, template } });
  await eventually(() =>
    client.create(deployment, { dryRun: true }).then(() => expect(seen).not.toEqual([])),
  );
  seen.length = 0;
  await client.create(deployment);
  await client.patch(Deployment, metadata, { status: { replicas: 1 } }, { subresource: 'status' });
  expect(seen).toEqual([
    [undefined, 'Deployment'],
    ['status', 'Deployment'],
  ]);
});

it('shows a webhook the command of an exec', async () => {
  const { client, server, ca, token } = test.cluster;
  await client.create(Pod.manifest({ metadata, spec: { containers } }));
  const url = `${server}/api/v1/namespaces/default/pods/a/exec?container=main&command=rm&command=-r&stdout=true`;
  await eventually(async () =>
    expect((await request(url, { ca, token })).body).toContain('not rm -r in main'),
  );
});

it('refuses a webhook that no exec would reach', () => {
  const definition = { name: 'exec.example.dev', for: Pod, subresources: ['exec'], validate() {} };
  expect(() => defineValidator(definition)).toThrow("add 'CONNECT'");
});

it.each([
  ['our own kind', Page, "spec: must have required property 'title'"],
  ["someone else's CRD", Foreign, 'spec.title: is required'],
  ['a built-in kind', Pod, 'spec.containers: is required'],
])('names the missing field that a mutator stumbled on, in %s', (_, kind, problem) =>
  eventually(() =>
    expect(
      test.cluster.client.create(kind.manifest({ metadata, spec: {} }), { dryRun: true }),
    ).rejects.toMatchObject({
      code: 422,
      message: expect.stringContaining(`denied the request: ${kind.kind} "a" is invalid: ${problem}`),
    }),
  ),
);
