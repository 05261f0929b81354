import { Annotation, Attribute, Label } from '@evenkeel/devworkspace-api';
import { Namespace } from '@evenkeel/runtime';
import { kubernetesComponents, metadataConfigMap, readTemplate } from '../internal';
import { container, mountAt, names, render, workspaceOf } from './workspace.fixture';

const tools = container('tools');
const withPod = (overrides: unknown) => ({
  components: [tools],
  attributes: { [Attribute.podOverrides]: overrides },
});
const withContainer = (overrides: unknown) => ({
  components: [container('tools', {}, { [Attribute.containerOverrides]: overrides })],
});

it('makes no Deployment without containers', async () => {
  expect((await render({})).deployment).toBeUndefined();
});

it("takes in the routing's additions, the configuration and the namespace's placement", async () => {
  const { deployment, pod, main } = await render(withPod({ spec: { nodeSelector: { mine: 'yes' } } }), {
    settings: {
      deploymentStrategy: 'RollingUpdate',
      podAnnotations: { a: 'configured' },
      progressTimeout: '2m',
    },
    routing: {
      annotations: { a: 'routed', b: 'routed' },
      containers: [{ name: 'proxy' }],
      volumeMounts: [{ name: 'tls', mountPath: '/tls' }],
    },
    pullSecrets: ['registry'],
    namespace: Namespace.manifest({
      metadata: { annotations: { [Annotation.nodeSelector]: '{"pool":"dev"}' } },
    }),
  });
  expect(deployment?.spec).toMatchObject({
    strategy: { type: 'RollingUpdate' },
    progressDeadlineSeconds: 120,
  });
  expect(deployment?.spec?.template.metadata?.annotations).toEqual({ a: 'configured', b: 'routed' });
  expect([pod?.nodeSelector, pod?.imagePullSecrets]).toEqual([{ pool: 'dev' }, [{ name: 'registry' }]]);
  expect(names(pod?.containers[1]?.volumeMounts)).toEqual(['ssh-askpass', 'workspace-metadata', 'tls']);
  expect([pod?.containers[1]?.env, mountAt(main, '/tls')?.name]).toEqual([undefined, 'tls']);
});

describe('overrides', () => {
  it('add a volume that a container can mount, however its fields are capitalized', async () => {
    const { pod, main } = await render({
      ...withPod({ spec: { volumes: [{ name: 'extra', configmap: { name: 'x' } }] } }),
      ...withContainer({
        volumeMounts: [{ name: 'extra', mountPath: '/x', subpath: 'y' }],
        readinessProbe: { exec: {} },
      }),
    });
    expect(pod?.volumes).toContainEqual({ name: 'extra', configMap: { name: 'x' } });
    expect([mountAt(main, '/x')?.subPath, main?.readinessProbe?.periodSeconds]).toEqual(['y', 10]);
  });

  it('honour $patch', async () => {
    const { pod } = await render(
      withPod({
        spec: {
          securityContext: { $patch: 'replace', fsGroup: 7 },
          volumes: [{ name: 'ssh-askpass', $patch: 'delete' }],
        },
      }),
    );
    expect(pod?.securityContext).toEqual({ fsGroup: 7 });
    expect(names(pod?.volumes)).toEqual(['claim-devworkspace', 'workspace-metadata']);
  });

  it('cannot remove the containers, or change whose pod it is', async () => {
    const metadata = {
      labels: { [Label.creator]: 'alice' },
      annotations: { [Annotation.restrictedAccess]: 'true' },
    };
    const forged = {
      labels: { [Label.creator]: 'bob', [Label.id]: null },
      annotations: { [Annotation.restrictedAccess]: 'false' },
    };
    const { deployment, main } = await render(
      { ...withPod({ metadata: forged, spec: { containers: null } }), ...withContainer({ image: null }) },
      { metadata },
    );
    expect(deployment?.spec?.template.metadata).toMatchObject({
      ...metadata,
      labels: { ...metadata.labels, [Label.id]: 'ws1' },
    });
    expect(main?.image).toBe('tools-image');
  });

  it('warn of unknown fields, and treat __proto__ as one', async () => {
    const { resolved, pod } = await render(
      withPod(JSON.parse('{"nodeName": "a", "spec": {"__proto__": {"hostPID": true}}}')),
    );
    expect(resolved.warnings).toEqual([
      'Ignored unknown fields in pod-overrides attribute for workspace: nodeName, spec.__proto__',
    ]);
    expect(pod?.hostPID).toBeUndefined();
  });

  it.each([
    ['cannot use container-overrides to override container env', withContainer({ env: [{ name: 'A' }] })],
    ['override container securityContext.runAsUser=0', withContainer({ securityContext: { runAsUser: 0 } })],
    [
      'override container securityContext.capabilities.add',
      withContainer({ securityContext: { Capabilities: { ADD: ['SYS_ADMIN'] } } }),
    ],
    [
      'invalid pod-overrides attribute for workspace: cannot use pod-overrides to override pod volumes.hostPath',
      withPod({ spec: { volumes: [{ name: 'a', hostpath: {} }] } }),
    ],
    [
      'failed to parse pod-overrides attribute for workspace: spec.hostPID must be true or false',
      withPod({ spec: { hostPID: 'true' } }),
    ],
    ['every entry of volumes needs a name', withPod({ spec: { volumes: [{ emptyDir: {} }] } })],
    [
      "container 'tools' references undefined volume 'x'",
      withContainer({ volumeMounts: [{ name: 'x', mountPath: '/x' }] }),
    ],
  ])('fail with: %s', async (message, template) => {
    await expect(render(template)).rejects.toThrow(message);
  });

  it.each([
    ['runtimeClassName', withPod({ spec: { runtimeClassName: null } })],
    ['runtimeClassName', withPod({ spec: { $patch: 'replace' } })],
    ['runtimeClassName', { components: [tools], attributes: { [Attribute.runtimeClass]: 'runc' } }],
    ['serviceAccountName=admin', withPod({ spec: { serviceAccountName: '', serviceAccount: 'admin' } })],
    ['securityContext.seccompProfile', withContainer({ securityContext: { $patch: 'delete' } })],
  ])('cannot get around the restriction %s (%#)', async (entry, template) => {
    const settings = {
      runtimeClassName: 'sandbox',
      containerSecurityContext: { seccompProfile: { type: 'RuntimeDefault' } },
      overrides: { restrictedPodOverrideFields: [entry], restrictedContainerOverrideFields: [entry] },
    };
    await expect(render(template, { settings })).rejects.toThrow(new RegExp(`cannot use .* ${entry}$`));
  });

  it('may drop capabilities that the configuration adds', async () => {
    const settings = { containerSecurityContext: { capabilities: { add: ['SETUID'] } } };
    const { main } = await render(withContainer({ securityContext: { capabilities: null } }), { settings });
    expect(main?.securityContext).toEqual({});
  });

  it('are restricted as the administrator says', async () => {
    const settings = { overrides: { restrictedPodOverrideFields: ['tolerations.key=gpu'] } };
    expect((await render(withPod({ spec: { hostPID: true } }), { settings })).pod?.hostPID).toBe(true);
    await expect(render(withPod({ spec: { tolerations: [{ key: 'gpu' }] } }), { settings })).rejects.toThrow(
      'tolerations.key=gpu',
    );
  });
});

it('refuses containers that disagree on an annotation', async () => {
  const components = ['a', 'b'].map((name) =>
    container(name, { annotation: { deployment: { team: name } } }),
  );
  await expect(render({ components })).rejects.toThrow(
    'conflicting annotations found on container components for key team',
  );
});

it('gives the routing its endpoints, and the editor their URLs', async () => {
  const template = {
    components: [
      container('tools', { endpoints: [{ name: 'web', targetPort: 80, annotation: { a: 'b' } }] }),
      container('db'),
    ],
  };
  const { resolved } = await render(template);
  expect(resolved.endpoints).toEqual({
    tools: [{ name: 'web', targetPort: 80, exposure: 'public', protocol: 'http', annotations: { a: 'b' } }],
  });
  const { data = {} } = metadataConfigMap(workspaceOf(template), resolved, {
    tools: [{ name: 'web', url: 'http://web.test' }],
  });
  expect(readTemplate(data['original.devworkspace.yaml'] ?? '')).toEqual(template);
  expect(data['flattened.devworkspace.yaml']).toContain(`${Attribute.endpointUrl}: http://web.test`);
});

it('places inlined objects in the namespace, and warns of those that it will not fetch', async () => {
  const inlined =
    'apiVersion: v1\nkind: Secret\nmetadata: { name: db, namespace: other, uid: old }\nstringData: { port: 5432 }';
  const components = [
    { name: 'db', kubernetes: { deployByDefault: true, inlined } },
    { name: 'manual', kubernetes: { inlined } },
    { name: 'remote', openshift: { deployByDefault: true, uri: 'https://objects.test' } },
  ];
  const metadata = {
    name: 'db',
    namespace: 'alice',
    labels: { [Label.id]: 'ws1', [Label.creator]: '', [Label.watchSecret]: 'true' },
    ownerReferences: [expect.objectContaining({ uid: 'uid' })],
  };
  expect(kubernetesComponents(workspaceOf(), { components })).toEqual([
    { component: 'db', object: { apiVersion: 'v1', kind: 'Secret', metadata, stringData: { port: '5432' } } },
  ]);
  expect((await render({ components })).resolved.warnings).toEqual([
    expect.stringContaining('component remote defines'),
  ]);
});
