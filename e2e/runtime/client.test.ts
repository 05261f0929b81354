import { writeFileSync } from 'node:fs';
import * as https from 'node:https';
import { delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';
import {
  AlreadyExistsError,
  ApiError,
  ConfigMap,
  ConflictError,
  createClient,
  defineController,
  Deployment,
  fromModel,
  InvalidError,
  loadKubeConfig,
  NetworkPolicy,
  NotFoundError,
  Quantity,
  ResourceQuota,
  RoleBinding,
  Secret,
  toModel,
} from '@evenkeel/runtime';
import { eventually } from '../support';
import { configMap, useCluster, Widget, widget } from './set-up';

const test = useCluster();
let client;
beforeAll(() => {
  client = test.cluster.client;
});

const deployment = (namespace, container = {}) =>
  Deployment.manifest({
    metadata: { namespace, name: 'web' },
    spec: {
      selector: { matchLabels: { app: 'web' } },
      template: {
        metadata: { labels: { app: 'web' } },
        spec: { containers: [{ name: 'main', image: 'web', ...container }] },
      },
    },
  });
const containerOf = (object) => object.spec.template.spec.containers[0];

describe('the client', () => {
  it('throws a class of error for each failure', async () => {
    const namespace = await test.namespace();
    const first = await client.create(configMap(namespace, 'a'));
    await client.update({ ...first, data: { a: '1' } });
    await expect(client.create(configMap(namespace, 'a'))).rejects.toThrow(AlreadyExistsError);
    await expect(client.update(first)).rejects.toThrow(ConflictError);
    await expect(client.create(configMap(namespace, 'Bad_Name'))).rejects.toThrow(InvalidError);
    await expect(client.patch(ConfigMap, { namespace, name: 'b' }, {})).rejects.toThrow(NotFoundError);
    await expect(client.create({ ...first, kind: 'Nonsense' })).rejects.toThrow(
      'does not serve kind Nonsense in v1',
    );
    await expect(
      client.create({ ...configMap(namespace, 'c'), typo: 1 }, { fieldValidation: 'Strict' }),
    ).rejects.toThrow(ApiError);
    expect(await client.get(ConfigMap, { namespace, name: 'b' })).toBeUndefined();
  });

  it('sends each kind of patch with its content type, unprompted', async () => {
    const web = await client.create(deployment(await test.namespace()));
    await client.patch(Deployment, web, { spec: { replicas: 2 } });
    await client.patch(Deployment, web, [{ op: 'add', path: '/spec/paused', value: true }]);
    const sidecar = { spec: { template: { spec: { containers: [{ name: 'side', image: 'side' }] } } } };
    const { spec } = await client.patch(Deployment, web, sidecar, { type: 'strategic' });
    expect([spec.replicas, spec.paused, spec.template.spec.containers.length]).toEqual([2, true, 2]);
  });

  it('keeps spec and status apart', async () => {
    const created = await client.create(widget(await test.namespace(), 'a', { size: 1 }));
    const updated = await client.updateStatus({ ...created, spec: { size: 2 }, status: { ready: true } });
    expect(updated).toMatchObject({
      spec: { size: 1 },
      status: { ready: true },
      metadata: { generation: 1 },
    });
  });

  it('does not delete a namesake of the object that it was given', async () => {
    const namespace = await test.namespace();
    const first = await client.create(configMap(namespace, 'a'));
    expect([await client.delete(ConfigMap, first), await client.delete(ConfigMap, first)]).toEqual([
      true,
      false,
    ]);
    const second = await client.create(configMap(namespace, 'a'));
    expect(await client.delete(ConfigMap, first)).toBe(false);
    await expect(client.delete(ConfigMap, second, { resourceVersion: '1' })).rejects.toThrow(ConflictError);
  });

  it('lists across pages, and gives every item its apiVersion and kind', async () => {
    const namespace = await test.namespace();
    for (let batch = 0; batch < 13; batch++) {
      await Promise.all(
        Array.from({ length: 40 }, (_, i) =>
          client.create(configMap(namespace, `c-${batch}-${i}`, {}, { batch: `${batch}` })),
        ),
      );
    }
    const all = await client.list(ConfigMap, { namespace, labels: 'batch' });
    expect(all.filter(({ apiVersion, kind }) => apiVersion === 'v1' && kind === 'ConfigMap')).toHaveLength(
      520,
    );
    expect(
      await client.list(ConfigMap, { namespace, fields: { 'metadata.name': 'c-0-0,metadata.name!=x' } }),
    ).toEqual([]);
  });

  it('leaves an int64 beyond 2^53 intact, or refuses the write that would round it', async () => {
    const namespace = await test.namespace();
    const { server, ca, token } = test.cluster;
    const raw = (method, path, body?) =>
      new Promise<string>((resolve) => {
        const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
        https
          .request(
            `${server}/apis/example.dev/v1/namespaces/${namespace}/widgets${path}`,
            { method, ca, headers },
            (response) => resolve(text(response)),
          )
          .end(body);
      });
    await raw(
      'POST',
      '',
      JSON.stringify(widget(namespace, 'a', { id: 0 })).replace('"id":0', '"id":9007199254740993'),
    );

    const modified = await client.modify(Widget, { namespace, name: 'a' }, (current) => ({
      ...current,
      spec: { ...current.spec, size: 2 },
    }));
    await expect(client.update(modified)).rejects.toThrow('spec.id holds an integer beyond 2^53');
    expect(await raw('GET', '/a')).toContain('"spec":{"id":9007199254740993,"size":2}');
  });

  it('lets many writers modify a shared object without losing a change', async () => {
    const ref = { namespace: await test.namespace(), name: 'shared' };
    const other = await createClient({ kubeConfig: test.cluster.kubeConfig });
    const roleRef = { apiGroup: 'rbac.authorization.k8s.io', kind: 'Role', name: 'shared' };
    const add = (writer, name) =>
      writer.modify(RoleBinding, ref, (current) =>
        RoleBinding.manifest({
          metadata: ref,
          roleRef,
          subjects: [...(current?.subjects ?? []), { kind: 'User', name }],
        }),
      );
    await Promise.all(Array.from({ length: 12 }, (_, i) => add(i % 2 ? client : other, `user-${i}`)));
    other.close();
    expect((await client.get(RoleBinding, ref)).subjects).toHaveLength(12);
    await client.modify(RoleBinding, ref, () => null);
    expect(await client.get(RoleBinding, ref)).toBeUndefined();
  });

  it("keeps a Secret's data out of the server's complaints", async () => {
    const secret = await client.create(
      Secret.manifest({
        metadata: { namespace: await test.namespace(), name: 'a' },
        stringData: { a: 'hunter2' },
      }),
    );
    const error = await client
      .patch(Secret, secret, { data: { b: 'not base64 hunter2' } })
      .catch((error) => error);
    expect(error).toBeInstanceOf(ApiError);
    expect(error.message + JSON.stringify(error)).not.toMatch(/hunter2|aHVudGVyMg/);
  });

  it('writes quantities as the server does', async () => {
    const values = ['1.5', '1.5Gi', '0.5Ki', '1000Mi', '2000k', '1500e3', '0.25', '1025Ki', '1.0001Ki'];
    const web = deployment(await test.namespace());
    web.spec.template.spec.volumes = values.map((sizeLimit, i) => ({
      name: `v${i}`,
      emptyDir: { sizeLimit },
    }));
    const { spec } = await client.create(web);
    expect(spec.template.spec.volumes.map(({ emptyDir }) => emptyDir.sizeLimit)).toEqual(
      values.map((value) => Quantity.parse(value).toString()),
    );
  });
});

describe('apply', () => {
  it('lets the last of two variables with one name win', async () => {
    const env = [
      { name: 'A', value: '1' },
      { name: 'A', value: '2' },
    ];
    expect(containerOf(await client.apply(deployment(await test.namespace(), { env }))).env).toEqual([
      { name: 'A', value: '2' },
    ]);
  });

  it('removes a key that a Secret no longer has in stringData', async () => {
    const metadata = { namespace: await test.namespace(), name: 'a' };
    await client.apply(Secret.manifest({ metadata, stringData: { a: '1', b: '2' } }));
    expect((await client.apply(Secret.manifest({ metadata, stringData: { a: '1' } }))).data).toEqual({
      a: 'MQ==',
    });
  });

  it.each([
    [undefined, ['OLD']],
    [true, undefined],
    [['predecessor'], undefined],
    [['someone-else'], ['OLD']],
  ])('with takeOver %j, leaves the variables %j of an object made without it', async (takeOver, names) => {
    const namespace = await test.namespace();
    await client.create(deployment(namespace, { env: [{ name: 'OLD', value: '1' }] }), {
      fieldManager: 'predecessor',
    });
    expect(
      containerOf(await client.apply(deployment(namespace), { takeOver })).env?.map(({ name }) => name),
    ).toEqual(names);
  });

  it('writes nothing when the cluster agrees, even after a restart, yet repairs drift and removes fields', async () => {
    const namespace = await test.namespace();
    const controller = defineController({
      name: 'web',
      for: Widget,
      owns: [Deployment],
      async reconcile({ spec }, { client }) {
        await client.apply(
          deployment(namespace, {
            resources: { limits: { memory: '1.5Gi', cpu: '0.5' } },
            tty: false,
            ...spec,
          }),
        );
        return { status: { done: true } };
      },
    });
    const live = async () => containerOf(await client.get(Deployment, { namespace, name: 'web' }));
    const owner = await client.create(
      widget(namespace, 'a', { env: [{ name: 'A', value: '' }], args: ['x'] }),
    );
    const first = await test.start([controller], { watchNamespaces: [namespace] });
    await eventually(() =>
      expect(first.writes()).toEqual([
        `patch Deployment ${namespace}/web`,
        `patch Widget ${namespace}/a status`,
      ]),
    );
    await first.manager.stop();

    const second = await test.start([controller], { watchNamespaces: [namespace] });
    await eventually(() => expect(second.reconciles()).toHaveLength(1));
    expect([second.writes(), await second.metric('evenkeel_writes_skipped_total')]).toEqual([[], 2]);

    await client.patch(Deployment, { namespace, name: 'web' }, [
      { op: 'replace', path: '/spec/template/spec/containers/0/image', value: 'other' },
    ]);
    await eventually(async () => expect((await live()).image).toBe('web'));
    await client.patch(Widget, owner, { spec: { args: null } });
    await eventually(async () => expect((await live()).args).toBeUndefined());
    await client.delete(Deployment, { namespace, name: 'web' });
    await eventually(async () => expect(await live()).toBeDefined());
    await eventually(() => expect(second.writes()).toHaveLength(3));
  });
});

describe("client-node's KubeConfig and models", () => {
  const file = (name, content) => {
    writeFileSync(
      join(test.cluster.folder, name),
      typeof content === 'string' ? content : JSON.stringify(content),
    );
    return join(test.cluster.folder, name);
  };

  it('merges the files in KUBECONFIG, the first one winning, and follows a tokenFile', async () => {
    const { server, ca, token } = test.cluster;
    file('token', token);
    const first = file('first.json', {
      'current-context': 'main',
      contexts: [{ name: 'main', context: { cluster: 'c', user: 'u' } }],
      users: [{ name: 'u', user: { tokenFile: 'token' } }],
    });
    const second = file('second.json', {
      apiVersion: 'v1',
      kind: 'Config',
      'current-context': 'other',
      users: [{ name: 'u', user: { token: 'wrong' } }],
      clusters: [{ name: 'c', cluster: { server, 'certificate-authority-data': btoa(ca) } }],
    });
    jest.replaceProperty(process, 'env', {
      ...process.env,
      KUBECONFIG: [first, '/absent', second].join(delimiter),
    });
    const merged = await createClient();
    jest.restoreAllMocks();
    expect(await merged.list(ResourceQuota)).toEqual([]);
    merged.close();
  });

  it('explains a bad kubeconfig in one line that does not quote it', async () => {
    const path = file('broken.yaml', 'users:\n- user: {token: hunter2\n  name: [');
    const { message } = await loadKubeConfig({ path }).catch((error) => error);
    expect(message).toMatch(/^cannot read kubeconfig .*broken.yaml: [^\n]+$/);
    expect(message).not.toContain('hunter2');
    await expect(loadKubeConfig({ path: test.cluster.kubeconfigPath, context: 'nope' })).rejects.toThrow(
      'has no context "nope"',
    );
  });

  it('converts an object to a model and back', async () => {
    const metadata = { namespace: await test.namespace(), name: 'a' };
    const stored = await client.create(
      NetworkPolicy.manifest({
        metadata,
        spec: { podSelector: {}, ingress: [{ from: [{ podSelector: {} }] }] },
      }),
    );
    const model = await toModel(stored);
    expect(model.spec.ingress[0]._from).toHaveLength(1);
    expect(model.metadata.creationTimestamp.getTime()).toBe(Date.parse(stored.metadata.creationTimestamp));
    expect(fromModel(NetworkPolicy, model)).toEqual(stored);
  });
});
