import { issueCertificate, splitPem } from '@evenkeel/operator/internal';
import { X509Certificate } from 'node:crypto';
import { DevWorkspace, DevWorkspaceOperatorConfig, Label } from '@evenkeel/devworkspace-api';
import { authorshipOf, GLOBAL_CONFIG_NAME, guardsExecIn } from '@evenkeel/devworkspace-api/internal';
import {
  ClusterRole,
  Deployment,
  MutatingWebhookConfiguration,
  Namespace,
  Pod,
  PodDisruptionBudget,
  rbacFor,
  Secret,
  Service,
  ValidatingWebhookConfiguration,
} from '@evenkeel/runtime';
import { checkCrashSafety, createTestCluster } from '@evenkeel/testing';
import { leaveLastingCertificate } from './certificate/lasting';
import { SERVER_LABELS } from './setup/names';
import { planUninstall } from './uninstall/plan';
import { webhookConfigController } from './webhook-config-controller';

const namespace = 'devworkspace-controller';
const server = { namespace, name: 'devworkspace-webhook-server' };
const secret = { namespace, name: 'devworkspace-webhook-server-tls' };
const registration = { name: 'controller.devfile.io' };
const global = { namespace, name: GLOBAL_CONFIG_NAME };
const HOST = `devworkspace-webhookserver.${namespace}.svc`;
const DAY = 86_400_000;

const configure = (cluster, webhook, metadata = global) =>
  cluster.apply(DevWorkspaceOperatorConfig.manifest({ metadata, config: { webhook } }));
const workspaceIn = (namespace) =>
  DevWorkspace.manifest({ metadata: { namespace, name: 'w' }, spec: { started: false } });
const podOf = (cluster) => cluster.get(Deployment, server).spec.template.spec;
const served = (cluster) => atob(cluster.get(Secret, secret).data['tls.crt']);
const bundle = (cluster) =>
  splitPem(atob(cluster.get(MutatingWebhookConfiguration, registration).webhooks[0].clientConfig.caBundle));
const trusts = (cluster, cert) =>
  bundle(cluster).some((ca) => new X509Certificate(cert).verify(new X509Certificate(ca).publicKey));
const tlsSecret = (name, { cert, key, ca }) =>
  Secret.manifest({
    metadata: { namespace, name },
    data: { 'tls.crt': btoa(cert), 'tls.key': btoa(key), 'ca.crt': btoa(ca) },
  });

function create(options = {}, createCluster = createTestCluster) {
  const cluster = createCluster({
    controllers: () => [webhookConfigController(options)],
    kinds: [DevWorkspace],
  });
  cluster.seed(Namespace.manifest({ metadata: { name: namespace } }));
  return cluster;
}

async function installed(...settings) {
  const cluster = create(...settings);
  await cluster.settle();
  cluster.markReady(Deployment, server);
  await cluster.settle();
  return cluster;
}

it('may write no cluster-wide object but its own', () => {
  const writable = rbacFor([webhookConfigController()], { watchNamespaces: ['team'] })
    .cluster.filter(({ verbs }) => verbs.some((verb) => ['update', 'patch', 'delete'].includes(verb)))
    .map(({ resources, resourceNames }) => `${resources} ${resourceNames}`);
  expect(writable).toEqual([
    `mutatingwebhookconfigurations ${registration.name}`,
    `validatingwebhookconfigurations ${registration.name}`,
    `clusterrolebindings ${server.name}`,
    `clusterroles ${server.name}`,
  ]);
});

describe('the server', () => {
  it('follows the global configuration, and returns to the defaults without it', async () => {
    const cluster = await installed();
    const tolerations = [{ key: 'key1', value: 'value1', effect: 'NoExecute' }];
    await configure(cluster, { replicas: 4, nodeSelector: { pool: 'infra' }, tolerations });
    await cluster.settle();
    expect([cluster.get(Deployment, server).spec.replicas, podOf(cluster)]).toMatchObject([
      4,
      { nodeSelector: { pool: 'infra' }, tolerations },
    ]);
    expect(cluster).toHaveLogged({
      message: /^Updated config to \[.*webhook.replicas=4.*key1=value1:NoExecute/,
    });

    await cluster.delete(DevWorkspaceOperatorConfig, global);
    await cluster.settle();
    expect([
      cluster.get(Deployment, server).spec.replicas,
      podOf(cluster).nodeSelector,
      podOf(cluster).tolerations,
    ]).toEqual([2, undefined, undefined]);
  });

  it('ignores the settings of any other configuration, and says so there once', async () => {
    const cluster = await installed();
    const other = await configure(cluster, { replicas: 9 }, { namespace: 'team', name: GLOBAL_CONFIG_NAME });
    await cluster.settle();
    expect(cluster.get(Deployment, server).spec.replicas).toBe(2);
    expect(cluster).toHaveEvent({
      object: other,
      type: 'Warning',
      message: /config.webhook has no effect here/,
    });
    await cluster.checkIdempotence();
  });

  it('keeps the last good settings while the new ones are bad, and still repairs drift', async () => {
    const cluster = await installed();
    await configure(cluster, { replicas: 3, nodeSelector: { pool: 'infra' } });
    await cluster.settle();
    const config = await configure(cluster, { replicas: 5000 });
    await cluster.patch(Deployment, server, [
      { op: 'replace', path: '/spec/template/spec/containers/0/image', value: 'other' },
    ]);
    await cluster.settle();
    expect(cluster.get(Deployment, server).spec.replicas).toBe(3);
    expect(podOf(cluster)).toMatchObject({
      nodeSelector: { pool: 'infra' },
      containers: [{ image: 'localhost/evenkeel:latest' }],
    });
    expect(cluster.get(DevWorkspaceOperatorConfig, global)).toHaveCondition('WebhookServerReady', 'False', {
      reason: 'InvalidSettings',
    });
    expect(cluster).toHaveEvent({ object: config, type: 'Warning', message: /from 1 to 100/ });
  });

  it('reports an image that cannot be pulled', async () => {
    const cluster = await installed();
    await configure(cluster, {});
    const containerStatuses = [
      { name: 'webhook-server', image: 'typo', state: { waiting: { reason: 'ImagePullBackOff' } } },
    ];
    cluster.seed(
      Pod.manifest({
        metadata: { namespace, name: 'p', labels: SERVER_LABELS },
        status: { containerStatuses },
      }),
    );
    await cluster.settle();
    expect(cluster.get(DevWorkspaceOperatorConfig, global)).toHaveCondition('WebhookServerReady', 'False', {
      message: /its image is typo/,
    });
  });

  it.each([
    [Deployment, server],
    [PodDisruptionBudget, server],
    [Service, { namespace, name: 'devworkspace-webhookserver' }],
    [ClusterRole, { name: server.name }],
    [MutatingWebhookConfiguration, registration],
    [ValidatingWebhookConfiguration, registration],
  ])('makes a deleted object again (%#)', async (kind, ref) => {
    const cluster = await installed();
    expect(await cluster.delete(kind, ref)).toBe(true);
    await cluster.settle();
    expect(cluster.get(kind, ref)).toBeDefined();
  });

  it("restores a webhook's own fields, and keeps what an administrator added", async () => {
    const cluster = await installed();
    const matchConditions = [
      { name: 'not-nodes', expression: "!('system:nodes' in request.userInfo.groups)" },
    ];
    await cluster.patch(ValidatingWebhookConfiguration, registration, [
      { op: 'add', path: '/webhooks/0/matchConditions', value: matchConditions },
      { op: 'replace', path: '/webhooks/0/failurePolicy', value: 'Ignore' },
    ]);
    await cluster.settle();
    expect(cluster.get(ValidatingWebhookConfiguration, registration).webhooks[0]).toMatchObject({
      failurePolicy: 'Fail',
      matchConditions,
    });
  });

  it('takes off a placement that was put on the Deployment itself', async () => {
    const cluster = await installed();
    const spec = { nodeSelector: { pool: 'gone' }, tolerations: [{ operator: 'Exists' }] };
    await cluster.patch(Deployment, server, { spec: { template: { spec } } });
    await cluster.settle();
    expect([podOf(cluster).nodeSelector, podOf(cluster).tolerations]).toEqual([undefined, undefined]);
  });

  it('writes nothing on a second reconcile or after a restart', async () => {
    const cluster = await installed();
    await configure(cluster, { replicas: 3 });
    await cluster.create(workspaceIn('team'));
    await cluster.settle();
    await cluster.checkIdempotence();
  });

  it('ends the same after a crash at any write', async () => {
    // Keys are random, so what depends on them is compared by whether it works.
    const isRandom = (key) => ['data', 'caBundle'].includes(key) || key.startsWith('applied.');
    const normalize = (object) =>
      JSON.parse(JSON.stringify(object, (key, value) => (isRandom(key) ? undefined : value)));
    await checkCrashSafety(
      async ({ createCluster }) => {
        const cluster = await installed({}, createCluster);
        expect(trusts(cluster, served(cluster))).toBe(true);
      },
      { normalize },
    );
  }, 60_000);
});

describe('the registration', () => {
  it('waits for a ready server, and then stays through an outage', async () => {
    const cluster = create();
    await cluster.settle();
    expect(cluster.list(MutatingWebhookConfiguration)).toEqual([]);
    cluster.markReady(Deployment, server);
    await cluster.settle();
    const { uid } = cluster.get(MutatingWebhookConfiguration, registration).metadata;

    cluster.setStatus(Deployment, server, { availableReplicas: 0 });
    await cluster.create(workspaceIn('team'));
    await cluster.settle();
    expect(cluster.get(MutatingWebhookConfiguration, registration).metadata.uid).toBe(uid);
    expect(guardsExecIn(cluster.get(ValidatingWebhookConfiguration, registration), 'team')).toBe(true);
  });

  it('guards exec only where there is a workspace, or a pod that outlived one', async () => {
    const cluster = await installed();
    const guarded = async () => {
      await cluster.settle();
      return ['default', 'team'].filter((name) =>
        guardsExecIn(cluster.get(ValidatingWebhookConfiguration, registration), name),
      );
    };
    expect(await guarded()).toEqual([]);
    const workspace = await cluster.create(workspaceIn('team'));
    const pod = cluster.seed(
      Pod.manifest({ metadata: { namespace: 'team', name: 'p', labels: { [Label.id]: 'w' } } }),
    );
    expect(await guarded()).toEqual(['team']);
    await cluster.delete(DevWorkspace, workspace);
    expect(await guarded()).toEqual(['team']);
    await cluster.delete(Pod, pod, { gracePeriodSeconds: 0 });
    expect(await guarded()).toEqual([]);
  });

  it('does not unlist a namespace whose new workspace the cache has yet to see', async () => {
    const cluster = await installed();
    const pod = cluster.seed(
      Pod.manifest({ metadata: { namespace: 'team', name: 'p', labels: { [Label.id]: 'w' } } }),
    );
    await cluster.settle();
    cluster.holdWatch(DevWorkspace);
    await cluster.create(workspaceIn('team'));
    await cluster.delete(Pod, pod, { gracePeriodSeconds: 0 });
    await cluster.settle();
    expect(guardsExecIn(cluster.get(ValidatingWebhookConfiguration, registration), 'team')).toBe(true);
  });

  const predecessor = (target) =>
    MutatingWebhookConfiguration.manifest({
      metadata: registration,
      webhooks: [
        {
          name: 'old.example.dev',
          admissionReviewVersions: ['v1'],
          sideEffects: 'None',
          clientConfig: { service: { namespace: target, name: 's' } },
        },
      ],
    });

  it("updates a predecessor's in place, and trusts no editor recorded before that", async () => {
    const cluster = create();
    const { metadata } = await cluster.create(predecessor(namespace));
    await cluster.advance('1h');
    const annotations = { 'evenkeel.dev/editor': '{"username":"admin"}' };
    const forged = await cluster.create(
      DevWorkspace.manifest({
        metadata: { namespace: 'team', name: 'forged', annotations },
        spec: { started: false },
      }),
    );
    cluster.markReady(Deployment, server);
    await cluster.advance('1m');
    const ours = cluster.get(MutatingWebhookConfiguration, registration);
    expect([ours.metadata.uid, ours.webhooks.map(({ name }) => name.split('.')[0])]).toEqual([
      metadata.uid,
      ['mutate', 'mutate-ws-resources'],
    ]);

    const later = await cluster.create(
      DevWorkspace.manifest({
        metadata: { namespace: 'team', name: 'later', annotations },
        spec: { started: false },
      }),
    );
    expect([authorshipOf(forged, ours), authorshipOf(later, ours)?.authors[0].username]).toEqual([
      undefined,
      'admin',
    ]);
  });

  it("makes a predecessor's trust our pods before they join its own", async () => {
    const cluster = create();
    const theirs = await issueCertificate([HOST], {
      from: cluster.clock.now(),
      to: cluster.clock.now() + DAY,
    });
    const [webhook] = predecessor(namespace).webhooks;
    const webhooks = [{ ...webhook, clientConfig: { ...webhook.clientConfig, caBundle: btoa(theirs.ca) } }];
    await cluster.create({ ...predecessor(namespace), webhooks });
    await cluster.settle();
    expect(cluster.get(MutatingWebhookConfiguration, registration).webhooks).toMatchObject([
      { name: webhook.name },
    ]);
    expect([trusts(cluster, theirs.cert), trusts(cluster, served(cluster))]).toEqual([true, true]);
  });

  it("leaves another installation's alone", async () => {
    const cluster = create();
    await cluster.create(predecessor('elsewhere'));
    await expect(cluster.settle()).rejects.toThrow(
      'webhook old.example.dev clientConfig points at namespace elsewhere',
    );
    await expect(planUninstall(cluster.client)).rejects.toThrow(
      'belong to an installation in namespace elsewhere',
    );
  });
});

describe('the certificate', () => {
  it('is renewed with the CAs overlapping on both sides, and no pod is rolled', async () => {
    const cluster = await installed();
    const [first, { generation }] = [served(cluster), cluster.get(Deployment, server).metadata];
    expect(new X509Certificate(first).checkHost(HOST)).toBe(HOST);
    await cluster.advance('5840h');
    expect([served(cluster), bundle(cluster).length]).toEqual([first, 2]);

    await cluster.advance('10s');
    const second = served(cluster);
    expect([second === first, trusts(cluster, first), trusts(cluster, second)]).toEqual([false, true, true]);
    await cluster.advance('1h');
    expect([
      trusts(cluster, first),
      trusts(cluster, second),
      cluster.get(Deployment, server).metadata.generation,
    ]).toEqual([false, true, generation]);
    expect(await cluster.registry.metrics()).toContain(
      `expiry_timestamp_seconds ${Date.parse(new X509Certificate(second).validTo) / 1000}`,
    );
  });

  it('does not expire once the manager has gone, and is an ordinary one again when it returns', async () => {
    const cluster = await installed();
    const first = served(cluster);
    await leaveLastingCertificate(cluster.client, namespace, 0);
    const lasting = served(cluster);
    expect(new X509Certificate(lasting).validTo).toContain('9999');
    expect([trusts(cluster, first), trusts(cluster, lasting)]).toEqual([true, true]);
    await leaveLastingCertificate(cluster.client, namespace, 0);
    expect(served(cluster)).toBe(lasting);

    await cluster.advance('1m');
    expect(new X509Certificate(served(cluster)).validTo).not.toContain('9999');
    await cluster.advance('1h');
    expect([trusts(cluster, lasting), trusts(cluster, served(cluster))]).toEqual([false, true]);
  });

  it('is not switched while its CA cannot be registered', async () => {
    const cluster = await installed();
    const first = served(cluster);
    cluster.failNext({ verb: 'patch', kind: MutatingWebhookConfiguration }, 403, { times: 15 });
    await cluster.advance('5840h1m', { allowErrors: true });
    expect(served(cluster)).toBe(first);
    await cluster.advance('1h', { allowErrors: true });
    expect([served(cluster) === first, trusts(cluster, served(cluster))]).toEqual([false, true]);
  });

  it.each([
    ['deleted', (cluster) => cluster.delete(Secret, secret)],
    ['damaged', (cluster) => cluster.patch(Secret, secret, { data: { 'tls.key': btoa('nonsense') } })],
    ['without a CA', (cluster) => cluster.patch(Secret, secret, { data: { 'ca.crt': btoa('nonsense') } })],
    [
      'with the wrong CA',
      async (cluster) => {
        const { ca } = await issueCertificate([HOST], { from: 0, to: cluster.clock.now() + DAY });
        await cluster.patch(Secret, secret, { data: { 'ca.crt': btoa(ca) } });
      },
    ],
    [
      'expired',
      async (cluster) => {
        const expired = await issueCertificate([HOST], { from: 0, to: cluster.clock.now() - 1000 });
        await cluster.patch(Secret, secret, { data: tlsSecret('', expired).data });
      },
    ],
  ])('is replaced when it is %s, while the one that pods may still serve stays trusted', async (_, harm) => {
    const cluster = await installed();
    const first = served(cluster);
    await harm(cluster);
    await cluster.settle();
    expect([served(cluster) === first, trusts(cluster, served(cluster)), trusts(cluster, first)]).toEqual([
      false,
      true,
      true,
    ]);
  });

  it("follows cert-manager's Secret, through its renewal too", async () => {
    const cluster = await installed();
    for (let renewal = 0; renewal < 2; renewal++) {
      const before = served(cluster);
      const pair = await issueCertificate([HOST], {
        from: cluster.clock.now(),
        to: cluster.clock.now() + 90 * DAY,
      });
      await cluster.apply(tlsSecret('devworkspace-operator-webhook-cert', pair));
      await cluster.settle();
      expect([served(cluster), trusts(cluster, pair.cert)]).toEqual([before, true]);
      await cluster.advance('10s');
      expect(served(cluster)).toBe(pair.cert);
    }
  });

  it('leaves a provided one that nothing renews, before it expires', async () => {
    const cluster = create();
    const now = cluster.clock.now();
    const pair = await issueCertificate([HOST], { from: now, to: now + DAY });
    await cluster.create(tlsSecret('devworkspace-operator-webhook-cert', pair));
    await cluster.settle();
    cluster.markReady(Deployment, server);
    await cluster.advance('22h59m');
    expect(served(cluster)).toBe(pair.cert);
    await cluster.advance('2m');
    expect([served(cluster) === pair.cert, trusts(cluster, served(cluster))]).toEqual([false, true]);
  });

  it("takes a provided one that has only its chain, or a bundle's comments in any script", async () => {
    const pair = await issueCertificate([HOST], { from: 0, to: Date.parse('2031-01-01') });
    const commented = Buffer.from(`# Tanúsítvány ő\n${pair.ca}`).toString('base64');
    for (const data of [{ 'tls.crt': btoa(pair.cert + pair.ca), 'ca.crt': '' }, { 'ca.crt': commented }]) {
      const cluster = create({ tlsSecret: 'theirs' });
      const provided = tlsSecret('theirs', pair);
      await cluster.create({ ...provided, data: { ...provided.data, ...data } });
      await cluster.settle();
      expect(served(cluster)).toContain(pair.cert);
    }
  });

  it('passes over a provided one that is for another name', async () => {
    const cluster = create({ tlsSecret: 'theirs' });
    await cluster.create(
      tlsSecret(
        'theirs',
        await issueCertificate(['other.example'], { from: 0, to: cluster.clock.now() + DAY }),
      ),
    );
    await cluster.settle();
    expect(cluster).toHaveLogged({
      level: 'warn',
      message: `Not using the certificate in Secret theirs: it does not cover ${HOST}`,
    });
    expect(new X509Certificate(served(cluster)).checkHost(HOST)).toBe(HOST);
  });
});

describe('planUninstall', () => {
  it('refuses while workspaces exist, and otherwise unregisters before it removes the server', async () => {
    const cluster = await installed();
    await cluster.create(workspaceIn('team'));
    cluster.seed(
      Deployment.manifest({
        metadata: { namespace, name: 'manager' },
        spec: { template: { spec: { serviceAccountName: 'evenkeel' } } },
      }),
    );
    await expect(planUninstall(cluster.client)).rejects.toThrow('workspaces still exist (1, such as team/w)');
    const steps = await planUninstall(cluster.client, { deleteWorkspaces: true });
    expect(steps.map(({ objects: [{ object }] }) => `${object.kind} ${object.metadata.name}`)).toEqual([
      'DevWorkspace w',
      'Deployment manager',
      'ValidatingWebhookConfiguration controller.devfile.io',
      `Deployment ${server.name}`,
    ]);
  });

  it('can keep workspaces, and then keeps admission for as long as one is restricted', async () => {
    const cluster = await installed();
    const kinds = async () =>
      (await planUninstall(cluster.client, { keepWorkspaces: true })).flatMap(({ objects }) =>
        objects.map(({ object }) => object.kind),
      );
    await cluster.create(workspaceIn('team'));
    expect(await kinds()).toContain('ValidatingWebhookConfiguration');
    expect(await kinds()).not.toContain('DevWorkspace');

    const restricted = workspaceIn('other');
    const annotations = { 'controller.devfile.io/restricted-access': 'true' };
    await cluster.create({ ...restricted, metadata: { ...restricted.metadata, annotations } });
    expect(await kinds()).toEqual([]);
    await expect(planUninstall(cluster.client, { keepWorkspaces: true, deleteCrds: true })).rejects.toThrow(
      'cannot be kept',
    );
  });
});
