import {
  Annotation,
  DevWorkspace,
  DevWorkspaceRouting,
  DevWorkspaceTemplate,
  Label,
} from '@evenkeel/devworkspace-api';
import { AdmissionAnnotation } from '@evenkeel/devworkspace-api/internal';
import { Deployment, Namespace, Pod, Service } from '@evenkeel/runtime';
import { createTestCluster } from '@evenkeel/testing';
import { managerUser } from './identity';
import { checkPodAccess } from './pod-access';
import { workspaceWebhooks } from './webhooks';

const namespace = 'team';
const ref = { namespace, name: 'w' };
const RESTRICTED = { [Annotation.restrictedAccess]: 'true' };
const IDENTITY = { [Label.id]: 'id', [Label.name]: 'w', [Label.creator]: 'owner-uid' };
const POD_SPEC = { containers: [{ name: 'main', image: 'x' }] };

const user = (username, uid = `${username}-uid`) => ({ username, uid, groups: [], extra: {} });
const workspace = (template = {}, metadata = {}) =>
  DevWorkspace.manifest({ metadata: { ...ref, ...metadata }, spec: { started: true, template } });
const inlining = (kinds) => ({
  components: kinds.map((kind, index) => ({
    name: `c${index}`,
    kubernetes: {
      deployByDefault: true,
      inlined: JSON.stringify({ apiVersion: 'v1', kind, metadata: { name: 'x' } }),
    },
  })),
});
const editorIn = ({ metadata }) => JSON.parse(metadata.annotations[AdmissionAnnotation.editor]);

function setUp(authorize?) {
  const cluster = createTestCluster({
    kinds: [DevWorkspace, DevWorkspaceRouting, DevWorkspaceTemplate],
    webhooks: workspaceWebhooks(),
    authorize,
  });
  cluster.seed(Namespace.manifest({ metadata: { name: namespace } }));
  return {
    cluster,
    owner: cluster.as(user('owner')),
    colleague: cluster.as(user('colleague')),
    manager: cluster.as(managerUser('devworkspace-controller', 'evenkeel')),
  };
}

describe('the editor', () => {
  it('is not whoever stops the workspace, and never the manager', async () => {
    const { owner, colleague, manager } = setUp();
    await owner.create(workspace());
    await colleague.patch(DevWorkspace, ref, { spec: { started: false } });
    const edited = await manager.patch(DevWorkspace, ref, { spec: { routingClass: 'basic' } });
    expect(editorIn(edited).username).toBe('owner');
  });

  it('counts as unknown once ten others have come after', async () => {
    const { cluster, owner } = setUp();
    await owner.create(workspace());
    for (let index = 1; index <= 10; index++) {
      const patch = { spec: { template: { variables: { a: `${index}` } } } };
      const record = editorIn(await cluster.as(user(`u${index}`)).patch(DevWorkspace, ref, patch));
      expect([record.earlier.length, record.isComplete]).toEqual([Math.min(index, 9), index < 10]);
    }
  });

  it("is recorded with its scopes, and without its token's id", async () => {
    const extra = { scopes: ['user:info'], 'authentication.kubernetes.io/credential-id': ['JTI=1'] };
    const client = setUp().cluster.as({ ...user('owner'), extra });
    expect(editorIn(await client.create(workspace())).extra).toEqual({ scopes: ['user:info'] });
  });
});

describe('a workspace that is older than admission', () => {
  it('can be stopped, edited, started and deleted, but not claimed', async () => {
    const { cluster, owner } = setUp();
    cluster.seed(workspace({}, { finalizers: ['example.dev/files'] }));
    await expect(
      owner.patch(DevWorkspace, ref, { metadata: { labels: { [Label.creator]: 'owner-uid' } } }),
    ).rejects.toThrow('is immutable');
    await owner.patch(DevWorkspace, ref, { spec: { started: false, routingClass: 'basic' } });
    const started = await owner.patch(DevWorkspace, ref, { spec: { started: true } });
    expect([started.metadata.labels, editorIn(started).isComplete]).toEqual([undefined, false]);
    await owner.delete(DevWorkspace, ref);
    await owner.patch(DevWorkspace, ref, { metadata: { finalizers: null } });
    expect(cluster.list(DevWorkspace)).toEqual([]);
  });

  it('can be stopped though its devfile would be refused today', async () => {
    const { cluster, colleague } = setUp();
    cluster.seed(workspace({ events: { postStart: ['nope'] } }, { labels: IDENTITY }));
    expect((await colleague.patch(DevWorkspace, ref, { spec: { started: false } })).spec.started).toBe(false);
  });
});

describe('a Kubernetes component', () => {
  it.each(['get', 'create', 'update', 'delete'])('needs the right to %s its kind', async (missing) => {
    const { owner } = setUp(({ resourceAttributes: { verb } }) => verb !== missing);
    await expect(owner.create(workspace(inlining(['Secret'])))).rejects.toThrow(
      `user owner does not have permissions to '${missing}' objects of kind v1, Kind=Secret`,
    );
  });

  it.each([
    [['Nonsense'], 'the cluster does not serve v1, Kind=Nonsense'],
    [Array(51).fill('Secret'), 'at most 50 Kubernetes components'],
  ])('is refused when it cannot be reviewed (%#)', async (kinds, message) => {
    await expect(setUp().owner.create(workspace(inlining(kinds)))).rejects.toThrow(message);
  });
});

it('lets the manager, and nobody else, make a Deployment whose pods are not a workspace', async () => {
  const { colleague, manager } = setUp();
  const labels = { app: 'db' };
  const spec = { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: POD_SPEC } };
  const inlined = Deployment.manifest({ metadata: { ...ref, labels: IDENTITY }, spec });
  await expect(colleague.create(inlined)).rejects.toThrow('.spec.template.metadata validation failed');
  await manager.create(inlined);
  const scaled = await colleague.patch(Deployment, ref, { spec: { replicas: 2 } });
  expect(scaled.spec.template.metadata.labels).toEqual(labels);
  await expect(
    colleague.patch(Deployment, ref, { spec: { template: { metadata: { labels: IDENTITY } } } }),
  ).rejects.toThrow('is immutable');
});

describe("a restricted workspace's objects", () => {
  const metadata = { ...ref, labels: IDENTITY, annotations: RESTRICTED };
  const template = { metadata: { labels: IDENTITY }, spec: POD_SPEC };
  const SPECS = {
    Pod: POD_SPEC,
    Deployment: { selector: { matchLabels: IDENTITY }, template },
    Service: { clusterIP: 'None' },
    DevWorkspaceRouting: { devworkspaceId: 'id', endpoints: {}, podSelector: IDENTITY },
  };

  it.each([
    [DevWorkspaceRouting, Label.id],
    [Service, Label.id],
    [Pod, Label.name],
    [Deployment, Label.name],
  ])('cannot be relabelled out of their guard (%#)', async (kind, label) => {
    const { colleague, manager } = setUp();
    await manager.create(kind.manifest({ metadata, spec: SPECS[kind.kind] }));
    for (const value of [null, 'other']) {
      await expect(colleague.patch(kind, ref, { metadata: { labels: { [label]: value } } })).rejects.toThrow(
        `Label '${label}' is set by the controller`,
      );
    }
    await colleague.patch(kind, ref, { metadata: { labels: { note: 'x' } } });
  });

  it("include a Service that OpenShift's certificate controller may rewrite", async () => {
    const { cluster, manager } = setUp();
    await manager.create(Service.manifest({ metadata, spec: SPECS.Service }));
    const serviceCa = cluster.as(user('system:serviceaccount:openshift-service-ca:service-ca'));
    const rewritten = await serviceCa.patch(Service, ref, { metadata: { annotations: null } });
    expect(rewritten.metadata.annotations).toBeUndefined();
  });
});

describe('entering a pod', () => {
  const podWith = (labels) =>
    Pod.manifest({ metadata: { ...ref, labels, annotations: RESTRICTED }, spec: POD_SPEC });

  it('is left to the API server for an unknown pod, and refused for one with no creator', async () => {
    const { cluster } = setUp();
    await checkPodAccess(cluster.client, user('owner'), ref);
    cluster.seed(podWith({ [Label.id]: 'id' }));
    await expect(checkPodAccess(cluster.client, user('owner'), ref)).rejects.toThrow('info is missing');
  });

  it.each([
    [user('owner', ''), 'id', 'allowed'],
    [user('owner', ''), 'other', 'denied'],
    [user('colleague'), 'id', 'denied'],
  ])('with no uid, goes by a workspace of the same id and label (%#)', async (creator, id, verdict) => {
    const { cluster } = setUp();
    cluster.seed(podWith({ ...IDENTITY, [Label.creator]: '' }));
    await cluster.as(creator).create(workspace());
    cluster.setStatus(DevWorkspace, ref, { devworkspaceId: id });
    const entering = checkPodAccess(cluster.client, creator, ref);
    expect(await entering.then(() => 'allowed').catch(() => 'denied')).toBe(verdict);
  });
});
