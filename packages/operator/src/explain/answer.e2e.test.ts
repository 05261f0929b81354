import { type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import {
  ConfigMap,
  createClient,
  createLogger,
  defineController,
  manifestsFor,
  Namespace,
  Role,
  RoleBinding,
  Service,
  ServiceAccount,
} from '@evenkeel/runtime';
import {
  Connection,
  createEnvironment,
  isAllowed,
  ManagerProcess,
  openTransport,
} from '@evenkeel/runtime/internal';
import { answer } from './answer';
import { Inquiry } from './inquiry';
import { kindsNamed } from './kind-names';
import { listedAs, proofOfGet, TOKEN_AUDIENCE } from './protocol';

// What a replica tells a caller who words the questions by hand. It has only the rights that its manifests give it.

const HOME = 'operator';
const UNPROVEN = { refusal: 'unproven', explanations: [] };
const watchNamespaces = ['mine', 'theirs'];
const controller = defineController({
  name: 'reader',
  for: Service,
  writesStatus: false,
  reads: [ConfigMap],
  reconcile(_, { cache }) {
    cache.get(ConfigMap, { namespace: 'theirs', name: 'private-name' });
    throw new Error('stuck');
  },
});

let cluster: LocalCluster;
let manager: ManagerProcess;
let [mine, theirs, unwatched] = [];

const ask = (question) =>
  answer(
    { explainer: manager.explainer, api: manager.connection.api, audience: HOME, isOwner: false },
    question,
  );
const claimOn = (object, audience = HOME) => {
  const { name, namespace, resourceVersion } = object.metadata;
  const proof = proofOfGet(audience, object);
  return { group: '', version: 'v1', kind: 'Service', name, namespace, resourceVersion, proof };
};
const tokenOf = async (name: string, audiences = [TOKEN_AUDIENCE]) => {
  const body = { apiVersion: 'authentication.k8s.io/v1', kind: 'TokenRequest', spec: { audiences } };
  const issued = await cluster.client.createSubresource(
    ServiceAccount,
    { namespace: HOME, name },
    'token',
    body,
  );
  return issued.status.token;
};

async function connectAs(access) {
  const env = createEnvironment({ logger: createLogger({ level: 'error' }) });
  return new Connection(await openTransport(access, env), env);
}

beforeAll(async () => {
  cluster = await startLocalCluster();
  const services = [];
  for (const namespace of [...watchNamespaces, 'unwatched']) {
    await cluster.client.create(Namespace.manifest({ metadata: { name: namespace } }));
    const spec = { type: 'ExternalName', externalName: 'a.test' };
    services.push(
      await cluster.client.create(Service.manifest({ metadata: { namespace, name: 'web' }, spec })),
    );
  }
  [mine, theirs, unwatched] = services;
  for (const object of manifestsFor([controller], {
    name: HOME,
    namespace: HOME,
    image: 'none',
    watchNamespaces,
  }))
    await cluster.client.apply(object);
  await cluster.serviceAccount({ namespace: HOME, name: 'other' });
  const { kubeConfig } = await cluster.serviceAccount({ namespace: HOME, name: HOME });
  const logger = { debug() {}, info() {}, warn() {}, error() {}, child: () => logger };
  const failed = new Set();
  await new Promise<void>((resolve, reject) => {
    const hook = (call, next) =>
      next(call).finally(() => failed.add(call.key).size === 2 && setImmediate(resolve));
    const options = {
      controllers: [controller],
      kubeConfig,
      logger,
      watchNamespaces,
      timing: { recheckInterval: 100 },
    };
    manager = new ManagerProcess(options, { reconcileHooks: [hook] });
    manager.start().catch(reject);
  });
}, 120_000);

afterAll(async () => {
  await manager?.stop();
  await cluster?.stop();
});

test('whoever has read an object hears about it, and nothing of another namespace', async () => {
  const text = JSON.stringify(await ask({ objects: [claimOn(mine)] }));
  expect(text).toContain('Error: stuck');
  expect(text).not.toMatch(/theirs|private-name|absent/);
});

test("an object's uid, another's proof, or one that was given to another pod, get what an absent object gets", async () => {
  const claims = [
    claimOn({ ...theirs, spec: {} }),
    { ...claimOn(theirs), proof: claimOn(mine).proof },
    claimOn(theirs, 'elsewhere'),
    { ...claimOn(theirs), proof: '' },
    { ...claimOn(theirs), name: 'absent' },
  ];
  for (const object of claims) expect(await ask({ objects: [object] })).toEqual(UNPROVEN);
});

test('a proof holds though the object has just changed', async () => {
  await cluster.client.patch(Service, mine, { spec: { externalName: 'b.test' } });
  expect((await ask({ objects: [claimOn(mine)] })).explanations).toHaveLength(1);
  expect(await ask({ objects: [claimOn({ ...mine, spec: {} })] })).toEqual(UNPROVEN);
});

test('a uid tells only that its object is worth a question', async () => {
  expect((await ask({})).noteworthy).toEqual([]);
  const id = listedAs(HOME, mine.metadata.uid);
  const reply = await ask({ listed: [id, theirs.metadata.uid] });
  expect(reply.noteworthy).toEqual([id]);
  expect(JSON.stringify(reply)).not.toMatch(/theirs|mine|web|stuck/);
});

test('the overview has the objects that the caller can both list and get', async () => {
  const metadata = { namespace: 'mine', name: 'caller' };
  const access = await cluster.serviceAccount(metadata);
  const subjects = [{ kind: 'ServiceAccount', ...metadata }];
  const roleRef = { apiGroup: Role.group, kind: Role.kind, name: metadata.name };
  await cluster.client.apply(RoleBinding.manifest({ metadata, subjects, roleRef }));
  const connection = await connectAs(access);
  const pods = async () => [{ name: 'pod', release: 'one', audience: HOME, ask }];

  async function overviewWith(...verbs) {
    const rules = [{ apiGroups: [''], resources: ['services'], verbs }];
    await cluster.client.apply(Role.manifest({ metadata, rules }));
    const right = { verb: verbs.at(-1), group: '', resource: 'services', namespace: 'mine' };
    while (!(await isAllowed(connection.api, right, new AbortController().signal)));
    const inquiry = new Inquiry(connection, { operator: HOME, local: [], pods });
    return { keys: (await inquiry.overview(undefined, 'mine')).keys, warnings: inquiry.warnings };
  }
  expect(await overviewWith('list')).toEqual({
    keys: [],
    warnings: [
      expect.stringContaining('trying mine'),
      expect.stringContaining('not get services "mine/web"'),
    ],
  });
  const { keys } = await overviewWith('list', 'get');
  expect(keys).toMatchObject([{ trouble: 'failing', object: { namespace: 'mine', name: 'web' } }]);
  connection.api.close();
});

test("other namespaces show only for the replica's own token, which the API server does not take", async () => {
  const shows = async (token) =>
    JSON.stringify(await ask({ objects: [claimOn(mine)], token })).includes('private-name');
  const [own, other] = [await tokenOf(HOME), await tokenOf('other')];
  const forged = [...own.split('.').slice(0, 2), other.split('.')[2]].join('.');
  expect(await shows(own)).toBe(true);
  for (const token of [other, forged, await tokenOf(HOME, ['another']), 'a.b.c', '', 7])
    expect(await shows(token)).toBe(false);

  const kubeConfig = { ...cluster.kubeConfig, getCurrentUser: () => ({ name: 'caller', token: own }) };
  const client = await createClient({ kubeConfig });
  await expect(client.get(Service, mine)).rejects.toMatchObject({ code: 401 });
  client.close();
});

test('where it may not read, it can check no proof, and tells why only for its own token', async () => {
  expect(await ask({ objects: [claimOn(unwatched)] })).toEqual(UNPROVEN);
  const connection = await connectAs(cluster);
  const explainWith = (token) => {
    const pods = async () => [{ name: 'pod', release: 'one', audience: HOME, ask, token }];
    return new Inquiry(connection, { operator: HOME, local: [], pods }).explain('svc', unwatched.metadata);
  };
  await expect(explainWith(undefined)).rejects.toThrow('it does not watch its namespace, or lacks');
  const { controllers } = await explainWith(() => tokenOf(HOME));
  expect(controllers).toMatchObject([{ now: { state: 'outside the view' }, reconciles: [] }]);
  connection.api.close();
});

test('kinds are named as for kubectl', async () => {
  const connection = await connectAs(cluster);
  const named = async (text) =>
    (await kindsNamed(connection, text)).map(({ apiVersion, kind }) => `${apiVersion} ${kind}`);
  for (const text of ['Deployment', 'deployments', 'deploy', 'deploy.apps', 'deployments.v1.apps'])
    expect(await named(text)).toEqual(['apps/v1 Deployment']);
  expect(await named('events')).toEqual(['v1 Event', 'events.k8s.io/v1 Event']);
  expect(await named('deployments.batch')).toEqual([]);
  connection.api.close();
});
