import {
  ConfigMap,
  defineController,
  defineValidator,
  DeniedError,
  Deployment,
  Pod,
} from '@evenkeel/runtime';
import { manifestsIn } from '../contract/kinds.fixture';
import { createTestCluster } from '../index';

const { configMap, deployment, object, ref } = manifestsIn('default');
const pod = object(Pod, { spec: { containers: [{ name: 'web', image: 'web:1' }] } });

async function withPod(options = {}) {
  const cluster = createTestCluster(options);
  await cluster.create(pod);
  return cluster;
}

it('says how to stand in for logs and exec', async () => {
  const { client } = await withPod();
  await expect(client.logs(pod)).rejects.toThrow('give createTestCluster `containers: { logs }`');
  await expect(client.exec(pod, ['ls'])).rejects.toThrow('give createTestCluster `containers: { exec }`');
});

it("gives the stand-in's log, whole or in lines, within the limit", async () => {
  const { client } = await withPod({ containers: { logs: (_, { container }) => `${container}\n\nlast` } });
  const linesOf = async (options) => {
    const lines = [];
    for await (const line of client.logLines(pod, options)) lines.push(line);
    return lines;
  };
  expect(await client.logs(pod, { tailLines: 2 })).toBe('\nlast');
  expect(await linesOf({ follow: true, maxBytes: 4 })).toEqual(['web', '', 'last']);
  await expect(linesOf({ maxBytes: 3 })).rejects.toThrow('a line in the log of Pod default/a exceeds');
  await expect(client.logs(pod, { maxBytes: 4 })).rejects.toThrow('exceeds the limit of 4 bytes');
  await expect(linesOf({ container: 'db' })).rejects.toThrow('one of: web');
  await expect(client.logs(ref('absent'))).rejects.toMatchObject({ name: 'NotFoundError' });
});

it("gives the stand-in's result of a command", async () => {
  const exec = (_, { command, stdin }) => ({ stdout: command.join('|'), stderr: stdin, exitCode: 3 });
  const { client } = await withPod({ containers: { exec } });
  expect(await client.exec(pod, ['a', '', 'b c'], { stdin: 'in' })).toEqual({
    exitCode: 3,
    stdout: 'a||b c',
    stderr: 'in',
  });
});

it.each([
  ['Pod', 'exec', (client) => client.exec(pod, ['ls'])],
  ['Pod', 'log', (client) => client.logs(pod)],
  ['Pod', 'eviction', (client) => client.evict(pod)],
  ['Deployment', 'scale', (client) => client.scale(Deployment, ref(), 1)],
])('names the declaration for %s/%s, which `writes` does not imply', async (kind, subresource, call) => {
  const reconcile = async (_, { client }) => void (await call(client));
  const controllers = [defineController({ name: 'a', for: ConfigMap, writes: [Pod, Deployment], reconcile })];
  const cluster = await withPod({ controllers });
  await cluster.create(configMap());
  await expect(cluster.settle()).rejects.toThrow(
    `access: [{ kind: ${kind}, subresource: '${subresource}' }]`,
  );
});

it('scales once, and again when someone else does', async () => {
  const controller = defineController({
    name: 'scaler',
    for: ConfigMap,
    reads: [Deployment],
    access: [{ kind: Deployment, subresource: 'scale' }],
    reconcile: async (object, { client }) => void (await client.scale(Deployment, object, 3)),
  });
  const cluster = createTestCluster({ controllers: [controller] });
  await cluster.create(deployment());
  await cluster.create(configMap());
  await cluster.checkIdempotence();
  await cluster.client.scale(Deployment, ref(), 9);
  await cluster.settle();
  expect(cluster.get(Deployment, ref()).spec.replicas).toBe(3);
});

it('shows webhooks the Scale and the Eviction', async () => {
  const guard = defineValidator({
    name: 'guard.example.dev',
    for: [Deployment, Pod],
    subresources: ['scale', 'eviction'],
    validate({ object }) {
      throw new DeniedError(`no ${object.kind}`);
    },
  });
  const cluster = await withPod({ webhooks: [guard] });
  await cluster.create(deployment());
  await expect(cluster.client.scale(Deployment, ref(), 2)).rejects.toThrow('no Scale');
  await expect(cluster.client.evict(pod)).rejects.toThrow('no Eviction');
});
