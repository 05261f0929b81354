import * as https from 'node:https';
import { text } from 'node:stream/consumers';
import {
  Annotation,
  Attribute,
  DevWorkspace,
  DevWorkspaceOperatorConfig,
  DevWorkspaceRouting,
  DevWorkspaceTemplate,
  Label,
} from '@evenkeel/devworkspace-api';
import { guardsExecIn } from '@evenkeel/devworkspace-api/internal';
import {
  ConfigMap,
  createClient,
  defineKind,
  Deployment,
  Namespace,
  Pod,
  RoleBinding,
  Service,
  Type,
  ValidatingWebhookConfiguration,
} from '@evenkeel/runtime';
import { workspaceController } from '@evenkeel/workspace-controller';
import { eventually } from '../support';
import { install } from './installation';

const namespace = 'team';
const RESTRICTED = { [Annotation.restrictedAccess]: 'true' };
const DEVELOPER = [
  { apiGroups: ['workspace.devfile.io', 'controller.devfile.io', 'apps'], resources: ['*'], verbs: ['*'] },
  {
    apiGroups: [''],
    resources: [
      'pods',
      'pods/exec',
      'pods/attach',
      'pods/portforward',
      'pods/proxy',
      'pods/ephemeralcontainers',
      'services',
    ],
    verbs: ['*'],
  },
];
const on = (resource, apiGroup = '', verbs = ['*']) => ({
  apiGroups: [apiGroup],
  resources: [resource],
  verbs,
});

let setUp, admin, owner, colleague, manager;
let count = 0;

beforeAll(async () => {
  setUp = await install({ alongside: [workspaceController()] });
  admin = { client: setUp.cluster.client, token: setUp.cluster.token };
  manager = setUp.asManager;
  await admin.client.create(Namespace.manifest({ metadata: { name: namespace } }));
  const extra = [
    on('configmaps'),
    on('limitranges'),
    on('securitycontextconstraints', 'security.openshift.io', ['use']),
  ];
  owner = await setUp.user('owner', namespace, [...DEVELOPER, ...extra]);
  colleague = await setUp.user('colleague', namespace, DEVELOPER);
}, 600_000);
afterAll(() => setUp?.stop());

const tools = {
  name: 'tools',
  container: { image: 'tools', endpoints: [{ name: 'web', targetPort: 80, exposure: 'internal' }] },
};
const workspace = (template = {}, metadata = {}, started = false) =>
  DevWorkspace.manifest({
    metadata: { namespace, name: `w${++count}`, ...metadata },
    spec: { started, routingClass: 'cluster', template },
  });
const inlining = (object, deployByDefault = true) => ({
  components: [
    {
      name: 'extra',
      kubernetes: { deployByDefault, inlined: typeof object === 'string' ? object : JSON.stringify(object) },
    },
  ],
});
const object = (apiVersion, kind) => ({ apiVersion, kind, metadata: { name: `inlined-${++count}` } });

async function started(user, manifest) {
  const created = await user.client.create(manifest);
  return eventually(async () => {
    const { status } = await admin.client.get(DevWorkspace, created);
    expect(status.phase).toMatch(/Running|Failed/);
    const [pod] = await admin.client.list(Pod, { namespace, labels: { [Label.id]: status.devworkspaceId } });
    return { ...created, status, pod };
  });
}

/** What admission says to entering a pod. Allowed requests go no further: without an upgrade, or a node, they fail at once. */
function entering({ token }, pod, subresource) {
  const url = `${setUp.cluster.server}/api/v1/namespaces/${pod.metadata.namespace}/pods/${pod.metadata.name}/${subresource}`;
  return new Promise((resolve, reject) => {
    const options = {
      method: 'POST',
      ca: setUp.cluster.ca,
      agent: false,
      headers: { authorization: `Bearer ${token}` },
    };
    https
      .request(url, options, async (response) =>
        resolve(
          /denied the request: (.*?)"|(failed calling webhook)/
            .exec(await text(response))
            ?.slice(1)
            .join('') ?? 'allowed',
        ),
      )
      .on('error', reject)
      .end();
  });
}

/** A pod with a workspace's identity that is never scheduled, so that there is no kubelet to dial. */
async function unscheduledPod(metadata) {
  const spec = {
    schedulingGates: [{ name: 'example.dev/never' }],
    containers: [{ name: 'main', image: 'x' }],
    initContainers: [{ name: 'init', image: 'y' }],
  };
  return admin.client.create(
    Pod.manifest({ metadata: { namespace, name: `p${++count}`, ...metadata }, spec }),
  );
}

const podFor = ({ metadata, status }, annotations = RESTRICTED) =>
  unscheduledPod({
    annotations,
    labels: { ...metadata.labels, [Label.id]: status.devworkspaceId, [Label.name]: metadata.name },
  });

describe('a workspace', () => {
  it('gets its creator and its editor from admission, whatever it claims', async () => {
    const forged = {
      labels: { [Label.creator]: 'someone' },
      annotations: { 'evenkeel.dev/editor': '{"username":"admin"}' },
    };
    const created = await owner.client.create(workspace({}, forged));
    const editor = ({ metadata }) =>
      JSON.parse(metadata.annotations['evenkeel.dev/editor']).username.split(':').at(-1);
    expect([created.metadata.labels[Label.creator], editor(created)]).toEqual([
      expect.stringMatching(/^[0-9a-f-]{36}$/),
      'owner',
    ]);

    const edit = (patch) => colleague.client.patch(DevWorkspace, created, patch);
    const tampered = await edit({
      metadata: { labels: { [Label.creator]: null }, annotations: forged.annotations },
    });
    expect([tampered.metadata.labels, editor(tampered)]).toEqual([created.metadata.labels, 'owner']);
    expect(editor(await edit({ spec: { template: { variables: { a: 'b' } } } }))).toBe('colleague');
    for (const { client } of [owner, admin, manager]) {
      await expect(client.patch(DevWorkspace, created, { metadata: forged })).rejects.toThrow(
        'is assigned once devworkspace is created and is immutable',
      );
    }
  });

  it('keeps its id', async () => {
    const created = await started(owner, workspace({}, {}, true));
    await expect(
      admin.client.patch(DevWorkspace, created, { status: { devworkspaceId: 'other' } }),
    ).rejects.toThrow('DevWorkspace ID cannot be changed once it is set');
  });

  it('when restricted, can be changed only by its creator, and stopped by anyone', async () => {
    const created = await owner.client.create(workspace({}, { annotations: RESTRICTED }, true));
    const change = ({ client }, value) =>
      client.patch(DevWorkspace, created, { spec: { template: { variables: { a: value } } } });
    for (const user of [colleague, admin]) {
      await expect(change(user, 'no')).rejects.toThrow('can only be modified by its creator');
      await expect(
        user.client.patch(DevWorkspace, created, { metadata: { annotations: null } }),
      ).rejects.toThrow('cannot disable restricted-access once it is set');
    }
    await change(owner, 'yes');
    await change(manager, 'also');
    expect(
      (await colleague.client.patch(DevWorkspace, created, { spec: { started: false } })).spec.started,
    ).toBe(false);
  });

  it('is refused with a bad devfile, and warned about what has no effect', async () => {
    await expect(owner.client.create(workspace({ events: { postStart: ['nope'] } }))).rejects.toThrow(
      'nope does not map to a valid devfile command',
    );
    await owner.client.create(
      workspace({ components: [{ name: 'a', container: { image: 'x', dedicatedPod: true } }] }),
    );
    expect(owner.logs.at(-1).warning).toContain('dedicatedPod, used by components: a');
  });
});

describe('a Kubernetes component', () => {
  it("needs its author's rights, also when only deployByDefault is turned on, and in a template", async () => {
    const configMap = object('v1', 'ConfigMap');
    const refusal =
      "colleague does not have permissions to 'get' objects of kind v1, Kind=ConfigMap defined in component extra";
    const accepted = await owner.client.create(workspace(inlining(configMap)));
    await colleague.client.patch(DevWorkspace, accepted, {
      spec: { template: { variables: { untouched: 'component' } } },
    });
    await expect(colleague.client.create(workspace(inlining(configMap)))).rejects.toThrow(refusal);

    const dormant = await colleague.client.create(workspace(inlining(configMap, false)));
    await expect(
      colleague.client.patch(DevWorkspace, dormant, { spec: { template: inlining(configMap) } }),
    ).rejects.toThrow(refusal);
    await expect(
      colleague.client.create(
        DevWorkspaceTemplate.manifest({ metadata: { namespace, name: 'sneaky' }, spec: inlining(configMap) }),
      ),
    ).rejects.toThrow(refusal);
  });

  it.each([
    [object('rbac.authorization.k8s.io/v1', 'RoleBinding'), 'kubernetes RBAC objects are not permitted'],
    [object(DevWorkspace.apiVersion, 'DevWorkspace'), 'DevWorkspace objects are not permitted'],
    [object('v1', 'List'), 'lists are not supported'],
    [object('v1', 'Node'), 'cluster-scoped objects are not permitted'],
    [object('v1', 'LimitRange'), 'serviceaccount does not have permissions to manage kind LimitRange'],
    ['{ not yaml', 'failed to read content for component extra'],
    ['', 'does not define inlined content'],
  ])('is refused even for an administrator (%#)', async (inlined, message) => {
    await expect(admin.client.create(workspace(inlining(inlined)))).rejects.toThrow(message);
  });

  it('can be a Deployment, whose pods keep their own labels', async () => {
    const labels = { app: 'db' };
    const template = { metadata: { labels }, spec: { containers: [{ name: 'db', image: 'db' }] } };
    const inlined = {
      ...object('apps/v1', 'Deployment'),
      spec: { selector: { matchLabels: labels }, template },
    };
    expect((await started(owner, workspace(inlining(inlined), {}, true))).status.phase).toBe('Running');
    await owner.client.patch(Deployment, { namespace, ...inlined.metadata }, { spec: { replicas: 0 } });
  });

  it("is checked against the editor's rights by the controller when it is imported", async () => {
    const configMap = object('v1', 'ConfigMap');
    await admin.client.create(
      DevWorkspaceTemplate.manifest({ metadata: { namespace, name: 'shared' }, spec: inlining(configMap) }),
    );
    const importing = () => workspace({ parent: { kubernetes: { name: 'shared' } } }, {}, true);
    const refused = await started(colleague, importing());
    expect(refused.status).toMatchObject({
      phase: 'Failed',
      message: expect.stringContaining("colleague does not have permissions to 'get'"),
    });
    expect((await started(owner, importing())).status.phase).toBe('Running');
    expect(await admin.client.get(ConfigMap, { namespace, ...configMap.metadata })).toBeDefined();
  });
});

describe('a configuration', () => {
  it("may choose the pod's account only if its author administers the operator", async () => {
    const config = (workspace) =>
      DevWorkspaceOperatorConfig.manifest({
        metadata: { namespace, name: `c${++count}` },
        config: { workspace },
      });
    const powerful = { serviceAccount: { serviceAccountName: 'deployer' } };
    await expect(owner.client.create(config(powerful))).rejects.toThrow(
      'may set workspace.serviceAccount.serviceAccountName',
    );
    await owner.client.create(config({ idleTimeout: '1h' }));
    await admin.client.create(config(powerful));
  });
});

describe('a running restricted workspace', () => {
  let running, pod, id;
  beforeAll(async () => {
    running = await started(owner, workspace({ components: [tools] }, { annotations: RESTRICTED }, true));
    id = running.status.devworkspaceId;
    pod = await podFor(running);
  });

  it('has started, in a namespace that admission guards', async () => {
    const registration = await admin.client.get(ValidatingWebhookConfiguration, {
      name: 'controller.devfile.io',
    });
    expect([
      running.status.phase,
      guardsExecIn(registration, namespace),
      guardsExecIn(registration, 'kube-system'),
    ]).toEqual(['Running', true, false]);
    expect(running.pod.metadata).toMatchObject({ annotations: RESTRICTED, labels: running.metadata.labels });
  });

  it.each(['exec?command=sh&stdout=true', 'attach?stdout=true', 'portforward', 'proxy'])(
    'admits only its creator to %s',
    async (subresource) => {
      const denied = 'The only devworkspace creator has exec access';
      const verdicts = await Promise.all(
        [owner, colleague, admin].map((user) => entering(user, pod, subresource)),
      );
      expect(verdicts).toEqual(['allowed', denied, denied]);
    },
  );

  it('keeps the manager out too, but lets anyone into other pods', async () => {
    const exec = 'exec?command=sh&stdout=true';
    expect(await entering(manager, pod, exec)).toBe('The only devworkspace creator has exec access');
    expect(await entering(colleague, await podFor(running, {}), exec)).toBe('allowed');
    expect(await entering(colleague, await unscheduledPod({}), exec)).toBe('allowed');
  });

  it('takes an ephemeral container only from its creator', async () => {
    const debug = ({ client }) =>
      client.patch(
        Pod,
        pod,
        { spec: { ephemeralContainers: [{ name: 'debug', image: 'x' }] } },
        { subresource: 'ephemeralcontainers', dryRun: true },
      );
    await expect(debug(colleague)).rejects.toThrow('The only devworkspace creator has exec access');
    await debug(owner);
  });

  it('tells apart users who have no uid by their names', async () => {
    const named = async (impersonateUser) => {
      const user = { ...setUp.cluster.kubeConfig.getCurrentUser(), impersonateUser };
      return createClient({
        kubeConfig: {
          getCurrentCluster: () => setUp.cluster.kubeConfig.getCurrentCluster(),
          getCurrentUser: () => user,
        },
      });
    };
    const subjects = ['first', 'second'].map((name) => ({ kind: 'User', name }));
    await admin.client.create(
      RoleBinding.manifest({
        metadata: { namespace, name: 'no-uid' },
        subjects,
        roleRef: { apiGroup: RoleBinding.group, kind: 'Role', name: 'colleague' },
      }),
    );
    const [first, second] = [await named('first'), await named('second')];
    const theirs = await eventually(() =>
      started({ client: first }, workspace({}, { annotations: RESTRICTED }, true)),
    );
    const theirPod = await podFor(theirs);
    const swapImage = (client) =>
      client.patch(Pod, theirPod, [{ op: 'replace', path: '/spec/containers/0/image', value: 'z' }]);
    expect(theirs.metadata.labels[Label.creator]).toBe('');
    await expect(swapImage(second)).rejects.toThrow('Not permitted to update container images');
    await swapImage(first);
    for (const client of [first, second]) client.close();
  });

  it.each([
    [
      Pod,
      [{ op: 'replace', path: '/spec/initContainers/0/image', value: 'z' }],
      'Not permitted to update init container images',
    ],
    [Pod, { metadata: { annotations: null } }, "after it is set to 'true'"],
    [
      Pod,
      { metadata: { labels: { [Label.creator]: 'me' } } },
      'is set by the controller and cannot be updated',
    ],
    [
      Pod,
      { metadata: { labels: { [Label.id]: 'other' } } },
      'label is assigned when a devworkspace is created and is immutable',
    ],
    [
      Deployment,
      { spec: { template: { spec: { hostname: 'x' } } } },
      'Not permitted to update spec.template',
    ],
    [Service, { metadata: { annotations: null } }, "after it is set to 'true'"],
    [DevWorkspaceRouting, { metadata: { labels: { [Label.id]: null } } }, 'is set by the controller'],
    [DevWorkspaceRouting, { spec: { routingClass: 'basic' } }, 'Not permitted to update spec'],
  ])("refuses others' changes to its objects (%#)", async (kind, patch, message) => {
    const name = {
      Pod: pod.metadata.name,
      Deployment: id,
      Service: `${id}-service`,
      DevWorkspaceRouting: `routing-${id}`,
    }[kind.kind];
    for (const { client } of [colleague, admin])
      await expect(client.patch(kind, { namespace, name }, patch)).rejects.toThrow(message);
  });

  it('lets others label its pod, and puts back the labels that identify it', async () => {
    const { metadata } = await colleague.client.patch(Pod, pod, {
      metadata: { labels: { note: 'x', [Label.id]: null } },
    });
    expect(metadata.labels).toMatchObject({ note: 'x', [Label.id]: id });
    const deployment = await manager.client.patch(
      Deployment,
      { namespace, name: id },
      { metadata: { labels: { [Label.creator]: null } } },
    );
    expect(deployment.metadata.labels).toMatchObject(running.metadata.labels);
  });

  it('cannot be imitated', async () => {
    const metadata = { namespace, name: 'fake', labels: { [Label.id]: id }, annotations: RESTRICTED };
    await expect(
      admin.client.create(Service.manifest({ metadata, spec: { clusterIP: 'None' } })),
    ).rejects.toThrow('Only the workspace controller can create workspace objects.');
    await expect(unscheduledPod(metadata)).rejects.toMatchObject({
      code: 400,
      message: expect.stringContaining(`'${Label.creator}' label is missing`),
    });
    const { spec } = await admin.client.get(Deployment, { namespace, name: id });
    await expect(admin.client.create(Deployment.manifest({ metadata, spec }))).rejects.toThrow(
      '.metadata validation failed: ',
    );
  });
});

describe('an SCC', () => {
  it('needs OpenShift and the right to use it, and then cannot be changed or removed', async () => {
    const using = (scc) => workspace({ attributes: { [Attribute.scc]: scc } });
    await expect(owner.client.create(using('builder'))).rejects.toThrow('only permitted on OpenShift');
    await setUp.cluster.installCrds([
      defineKind({ group: 'route.openshift.io', version: 'v1', kind: 'Route', schema: Type.Object({}) }),
    ]);
    await expect(owner.client.create(using(''))).rejects.toThrow('empty value for attribute');
    await expect(colleague.client.create(using('builder'))).rejects.toThrow(
      'user is not permitted to use the builder SCC',
    );
    const created = await owner.client.create(using('builder'));
    for (const scc of ['other', null]) {
      await expect(
        admin.client.patch(DevWorkspace, created, {
          spec: { template: { attributes: { [Attribute.scc]: scc } } },
        }),
      ).rejects.toThrow('cannot be modified after being set');
    }
  });
});

it('blocks exec during an outage only where there are workspaces', async () => {
  const exec = 'exec?command=sh&stdout=true';
  const [guarded, elsewhere] = [await unscheduledPod({}), await unscheduledPod({ namespace: 'default' })];
  await setUp.server.stop();
  expect([await entering(admin, guarded, exec), await entering(admin, elsewhere, exec)]).toEqual([
    'failed calling webhook',
    'allowed',
  ]);
});

it("unblocks it when the operator's namespace is deleted", async () => {
  await setUp.manager.stop();
  const { client } = setUp.cluster;
  await client.delete(Namespace, { name: 'devworkspace-controller' });
  await eventually(async () => expect(await client.list(ValidatingWebhookConfiguration)).toEqual([]));
  await eventually(setUp.probe);
});
