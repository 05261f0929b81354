import { once } from 'node:events';
import { createServer as createProxy } from 'node:http';
import { createServer } from 'node:https';
import {
  Annotation,
  Attribute,
  devWorkspaceCrds,
  DevWorkspaceOperatorConfig,
  DevWorkspaceTemplate,
  Label,
} from '@evenkeel/devworkspace-api';
import { issueCertificate } from '@evenkeel/operator/internal';
import {
  ConfigMap,
  CustomResourceDefinition,
  Deployment,
  Ingress,
  Job,
  PersistentVolumeClaim,
  Secret,
  Service,
} from '@evenkeel/runtime';
import { checkWorkspaces } from '../index';
import { addChe, base64, createWorld, editor, named, secret, tools, workspace } from '../world.fixture';

const PARENT = JSON.stringify({
  schemaVersion: '2.2.0',
  components: [{ name: 'base', container: { image: 'base:1' } }],
});
const servers = [];
let company;
let proxy;

async function listen(server) {
  servers.push(server.listen(0, '127.0.0.1'));
  await once(server, 'listening');
  return `127.0.0.1:${server.address().port}`;
}

beforeAll(async () => {
  const { cert, key, ca } = await issueCertificate(['127.0.0.1']);
  company = {
    cert: ca,
    uri: `https://${await listen(createServer({ cert: cert + ca, key }, (_, response) => response.end(PARENT)))}/`,
  };
  proxy = await listen(createProxy((_, response) => response.end(PARENT)));
});
afterAll(() => servers.forEach((server) => server.close().closeAllConnections()));

const imports = { allowLoopback: true, resolve: () => Promise.reject(new Error('no such host')) };
const configured = (world, namespace, config) => {
  const metadata = { namespace, name: 'devworkspace-config' };
  world.cluster.seed(DevWorkspaceOperatorConfig.manifest({ metadata, config }));
  return { attributes: { [Attribute.externalConfig]: metadata } };
};
const withCompanyCa = (world, namespace, home = namespace) => {
  const ref = { namespace: home, name: 'ca-certs-merged' };
  world.cluster.seed(ConfigMap.manifest({ metadata: ref, data: { 'ca.crt': company.cert } }));
  return {
    ...configured(world, namespace, { routing: { tlsCertificateConfigmapRef: ref } }),
    parent: { uri: company.uri },
  };
};
const building = { workspace: { containerSecurityContext: { capabilities: { add: ['SETUID'] } } } };
const maven = (volume) => (world) => {
  world.cluster.seed(secret('m2', Label.mount));
  return { components: [tools({ volumeMounts: [{ name: 'm2', path: '/m2' }] }), { name: 'm2', volume }] };
};
const stored = (type) => ({ attributes: { [Attribute.storageType]: type } });
const inlined = JSON.stringify({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'mine' } });

/** The check, shown to write nothing. */
async function check({ cluster }, options) {
  const version = () =>
    cluster.seed(
      ConfigMap.manifest({
        metadata: { namespace: 'default', name: `mark-${cluster.list(ConfigMap).length}` },
      }),
    ).metadata.resourceVersion;
  const before = Number(version());
  const report = await checkWorkspaces(cluster.client, {
    managerAccount: 'devworkspace-controller-serviceaccount',
    ...options,
  });
  expect(Number(version())).toBe(before + 1);
  expect(report.errors).toEqual([]);
  return report.findings;
}

/** Holds the findings to what a start then does. */
async function expectStartAsForetold(world, findings) {
  const shape = () => [
    world.cluster.list(Deployment).find(({ metadata }) => metadata.name === world.id('it'))?.spec.template
      .spec,
    world.cluster.list(Ingress).map(({ spec }) => spec),
  ];
  const before = shape();
  for (const started of [false, true]) {
    await world.edit('it', { spec: { started } });
    if (shape()[0]) await world.rollOut('it');
  }
  const { phase, message, conditions } = world.status('it');
  const failure = findings.find(({ verdict }) => verdict === 'fails');
  expect(phase).toBe(failure ? 'Failed' : 'Running');
  if (failure) return expect(message.toLowerCase()).toContain(failure.message.toLowerCase());
  const isWarned = conditions.some(({ type }) => type === 'DevWorkspaceWarning');
  const hasChanged = before[0] !== undefined && JSON.stringify(shape()) !== JSON.stringify(before);
  expect(hasChanged || isWarned).toBe(findings.length > 0);
}

const verdictsOf = (findings) => findings.map(({ verdict, message }) => `${verdict}: ${message}`);
const matching = (texts) => texts.map((text) => expect.stringMatching(text));

test.each([
  ["a parent behind the CA of Che's configuration", (world) => withCompanyCa(world, 'che'), []],
  ["a parent behind the CA of a user's configuration", (world) => withCompanyCa(world, 'team'), []],
  [
    "a CA that is not that user's to read",
    (world) => withCompanyCa(world, 'team', 'che'),
    [/^fails: .*self.signed/],
  ],
  ['a parent behind an unknown CA', () => ({ parent: { uri: company.uri } }), [/^fails: .*self.signed/]],
  ["a parent behind the manager's proxy", () => ({ parent: { uri: 'http://outside.test/' } }), []],
  [
    'a parent that NO_PROXY exempts',
    () => ({ parent: { uri: 'http://inside.test/' } }),
    [/^fails: .*no such host/],
  ],
  ["Che's security context", (world) => configured(world, 'che', building), []],
  [
    "a user's security context",
    (world) => configured(world, 'team', building),
    [/^changes: .*containerSecurityContext/],
  ],
  [
    'a configuration that is not shared',
    (world) => configured(world, 'other', {}),
    [/^changes: .*not shared/],
  ],
  ['an automount named like a persistent volume', maven({}), []],
  ['an automount named like an ephemeral volume', maven({ ephemeral: true }), [/^fails: .*'m2' conflicts/]],
  [
    'a storage type in both child and parent',
    ({ cluster }) => {
      cluster.seed(DevWorkspaceTemplate.manifest({ metadata: named('base'), spec: stored('ephemeral') }));
      return { ...stored('per-workspace'), parent: { kubernetes: { name: 'base' } } };
    },
    [],
  ],
  ['async storage', () => stored('async'), [/^fails: .*async/]],
  [
    'a bad id',
    () => ({ metadata: { annotations: { [Annotation.idOverride]: 'Not valid' } } }),
    [/^fails: .*ID override/],
  ],
  [
    'a component of no known author',
    () => ({ components: [tools(), { name: 'own', kubernetes: { inlined, deployByDefault: true } }] }),
    [/^fails: .*admission/],
  ],
  [
    'a routing class for OpenShift',
    () => ({ spec: { routingClass: 'cluster-tls' } }),
    [/^fails: .*only supported on OpenShift/],
  ],
  [
    'a secure endpoint',
    () => ({ components: [editor({ secure: true })] }),
    [/^changes: Secure endpoints stay inside/],
  ],
  [
    'a restore with no registry',
    () => ({ attributes: { [Attribute.restore]: true } }),
    [/^fails: .*restore/],
  ],
])('the first start with %s', async (_, arrange, expected) => {
  const options = { imports: { ...imports, proxy: { httpProxy: proxy, noProxy: 'inside.test' } } };
  const world = createWorld({ options, che: true });
  addChe(world, 'che');
  const fields = arrange(world);
  await world.add(workspace('it', { ...fields, spec: { ...fields.spec, started: false } }));
  const findings = await check(world, options);
  expect(verdictsOf(findings)).toEqual(matching(expected));
  await expectStartAsForetold(world, findings);
});

test('an editor that was published bare loses its address', async () => {
  const world = createWorld({ options: { publishSecureEndpoints: true } });
  await world.run('it', { components: [editor({ secure: true })] });
  expect(verdictsOf(await check(world))).toEqual(matching([/^changes: It loses the address/]));
});

test.each([
  ['nothing', () => {}, []],
  [
    'a new setting',
    (world) => world.configure({ workspace: { runtimeClassName: 'kata' } }),
    [/^changes: Its pod gains runtimeClassName$/],
  ],
  [
    'a new host suffix',
    (world) => world.configure({ routing: { clusterHostSuffix: 'new.test' } }),
    [/^changes: It loses the address .*example.test/],
  ],
  ['a new pvcName', (world) => world.configure({ workspace: { pvcName: 'other' } }), []],
  [
    'the loss of its claim',
    async (world) => {
      await world.setStarted('it', false);
      await world.cluster.delete(PersistentVolumeClaim, named('claim-devworkspace'));
      await world.cluster.settle();
    },
    [/^fails: .*claim-devworkspace.* deleted$/],
  ],
])('the next start after %s', async (_, change, expected) => {
  const world = createWorld();
  await world.run('it', { components: [editor()] });
  await change(world);
  const findings = await check(world);
  expect(verdictsOf(findings)).toEqual(matching(expected));
  await expectStartAsForetold(world, findings);
});

test('a git credential that a pod would lose is foretold, and so are the files of its own', async () => {
  const world = createWorld();
  world.cluster.seed(secret('token', Label.gitCredential, { data: { credentials: base64('token') } }));
  for (const name of ['it', 'other']) await world.run(name);
  await world.cluster.restart();
  await world.cluster.patch(Secret, named('token'), {
    metadata: { annotations: { [Annotation.mountInclude]: 'it' } },
  });
  for (const name of ['it', 'other'])
    await world.cluster.patch(Deployment, world.deployment(name), {
      metadata: { annotations: { 'evenkeel.dev/run': null } },
    });
  const findings = await check(world, { names: ['team/it'] });
  expect(verdictsOf(findings)).toEqual(matching([/^changes: Its pod changes volumes/, /token is withheld/]));
  await world.cluster.settle();
  expect(JSON.stringify(world.status('it'))).toContain(findings[1].message);
  await expectStartAsForetold(world, findings);
});

test("what another class's controller adds to a stopped pod is no change", async () => {
  const world = createWorld();
  await world.add(workspace('it', { spec: { routingClass: 'che' } }));
  const podAdditions = { containers: [{ name: 'che-gateway', image: 'traefik' }] };
  await world.cluster.updateStatus({ ...world.routing('it'), status: { phase: 'Ready', podAdditions } });
  await world.cluster.settle();
  await world.rollOut('it');
  expect(await check(world)).toEqual([]);
  await world.setStarted('it', false);
  await world.cluster.updateStatus({ ...world.routing('it'), status: { phase: 'Stopped' } });
  expect(await check(world)).toEqual([]);
});

test.each([
  [{ path: 'registry.test/backups' }, []],
  [
    { path: 'registry.test/backups', authSecret: 'push' },
    [/^stops: Its backups fail: .*push does not exist/],
  ],
])('backups to %j', async (registry, expected) => {
  const options = { images: { projectClone: 'helper:1' } };
  const backupCronJob = { enable: true, schedule: '* * * * *', registry };
  const world = createWorld({ options, config: { workspace: { backupCronJob } } });
  await world.run('it');
  expect(verdictsOf(await check(world, options))).toEqual(matching(expected));
  await world.setStarted('it', false);
  await world.cluster.advance('2m');
  expect(world.names(Job)).toHaveLength(1 - expected.length);
});

test('what would stop for the whole cluster', async () => {
  const world = createWorld({ che: true, config: { workspace: { progressTimeout: 'soon' } } });
  addChe(world, 'che');
  const ownerReferences = [
    { apiVersion: 'operators.coreos.com/v1alpha1', kind: 'ClusterServiceVersion', name: 'dwo', uid: '1' },
  ];
  world.cluster.seed(
    Deployment.manifest({
      metadata: {
        namespace: 'devworkspace-controller',
        name: 'devworkspace-controller-manager',
        ownerReferences,
      },
    }),
  );
  expect(verdictsOf(await check(world, { managerAccount: 'evenkeel' }))).toEqual(
    matching([
      /^stops: che-operator/,
      /^stops: .*progressTimeout is ignored/,
      /^stops: ClusterServiceVersion dwo/,
    ]),
  );
});

test('a restore that would have no credentials is listed until the workspace has its files', async () => {
  const options = { images: { projectClone: 'helper:1' } };
  const backupCronJob = { registry: { path: 'registry.test/backups', authSecret: 'push' } };
  const world = createWorld({ options, config: { workspace: { backupCronJob } } });
  await world.add(workspace('it', { attributes: { [Attribute.restore]: true }, spec: { started: false } }));
  expect(verdictsOf(await check(world, options))).toEqual(
    matching([/^changes: It restores without credentials.*push does not exist/]),
  );
  await world.setStarted('it', true);
  expect(await check(world, options)).toEqual([]);
});

const converter = { namespace: 'devworkspace-controller', name: 'devworkspace-controller-manager-service' };
const converting = (service) => ({
  strategy: 'Webhook',
  webhook: { conversionReviewVersions: ['v1'], clientConfig: { service } },
});

test.each([
  ['nothing amiss', [], converting(converter), []],
  [
    'an old stored version',
    ['v1alpha1'],
    { strategy: 'None' },
    [/^stops: CRD devworkspaces\..* stored as v1alpha1,/],
  ],
  [
    'a conversion Service that is gone',
    [],
    converting({ ...converter, name: 'gone' }),
    [/^stops: CRD devworkspaces\..* Service devworkspace-controller\/gone, which is gone$/],
  ],
])('a CRD with %s', async (_, oldVersions, conversion, expected) => {
  const world = createWorld();
  const crd = devWorkspaceCrds().find(({ spec }) => spec.names.plural === 'devworkspaces');
  world.cluster.seed(Service.manifest({ metadata: converter, spec: { ports: [{ port: 443 }] } }));
  await world.cluster.patch(CustomResourceDefinition, crd, { spec: { conversion } });
  world.cluster.setStatus(CustomResourceDefinition, crd, { storedVersions: [...oldVersions, 'v1alpha2'] });
  expect(verdictsOf(await check(world))).toEqual(matching(expected));
});

test('a name that matches nothing is an error', async () => {
  const { errors } = await checkWorkspaces(createWorld().cluster.client, { names: ['team/typo'] });
  expect(errors).toEqual([expect.stringContaining('no workspace is named team/typo')]);
});
