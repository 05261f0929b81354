import { once } from 'node:events';
import { createServer } from 'node:http';
import {
  Annotation,
  Attribute,
  DevWorkspace,
  DevWorkspaceOperatorConfig,
  DevWorkspaceRouting,
  DevWorkspaceTemplate,
  Label,
} from '@evenkeel/devworkspace-api';
import { authorshipOf, refusalToAct } from '@evenkeel/devworkspace-api/internal';
import {
  ConfigMap,
  Deployment,
  MutatingWebhookConfiguration,
  Namespace,
  PersistentVolumeClaim,
  Pod,
  ReplicaSet,
  Secret,
} from '@evenkeel/runtime';
import { workspaceController } from '@evenkeel/workspace-controller';
import { eventually } from '../support';
import { install } from './installation';

// Nobody gets more through a workspace than they could get themselves, and no refusal is a dead end.

const namespace = 'team';
const RESTRICTED = { [Annotation.restrictedAccess]: 'true' };
const REGISTRATION = { name: 'controller.devfile.io' };
const all = (apiGroup, ...resources) => ({ apiGroups: [apiGroup], resources, verbs: ['*'] });
const WORKSPACES = [all('workspace.devfile.io', '*'), all('controller.devfile.io', '*')];

const DEEP = JSON.parse(`${'{"a":'.repeat(2500)}1${'}'.repeat(2500)}`);

const named = (name) => ({ namespace, name });
const tools = (attributes?) => ({ name: 'tools', attributes, container: { image: 'tools' } });
const inlining = (name, data = {}) => ({
  name: 'extra',
  kubernetes: {
    deployByDefault: true,
    inlined: JSON.stringify({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data }),
  },
});
const workspace = (name, template = {}, { started = true, ...metadata } = {}) =>
  DevWorkspace.manifest({
    metadata: { ...named(name), ...metadata },
    spec: { started, routingClass: 'cluster', template },
  });

const served = new Map();
const registry = createServer((request, response) =>
  response.end(JSON.stringify({ schemaVersion: '2.2.0', ...served.get(request.url) })),
);
function serve(name, content) {
  served.set(`/${name}`, content);
  return { uri: `http://127.0.0.1:${registry.address().port}/${name}` };
}

let setUp, admin, guest, power;

beforeAll(async () => {
  await once(registry.listen(0, '127.0.0.1'), 'listening');
  setUp = await install({
    alongside: [workspaceController({ imports: { allowLoopback: true } })],
    async before({ client }) {
      await client.create(Namespace.manifest({ metadata: { name: namespace } }));
      const stopped = { started: false };
      const editor = {
        username: 'admin',
        groups: ['system:masters'],
        parts: ['components/extra'],
        isComplete: true,
      };
      const annotations = { 'evenkeel.dev/editor': JSON.stringify(editor) };
      const labels = { [Label.creator]: 'someone-who-left' };
      for (const early of [
        workspace('early-deep', { attributes: DEEP }),
        workspace('early', { components: [tools()] }),
        workspace('early-component', { components: [inlining('early')] }, { ...stopped, annotations }),
        workspace('early-restricted', { components: [tools()] }, { ...stopped, annotations: RESTRICTED }),
        workspace('early-labelled', {}, { ...stopped, annotations: RESTRICTED, labels }),
      ])
        await client.create(early);
      // Ages are told in whole seconds.
      const { metadata } = await client.get(DevWorkspace, named('early-labelled'));
      await eventually(() =>
        expect(Date.now()).toBeGreaterThan(Date.parse(metadata.creationTimestamp) + 1000),
      );
    },
  });
  admin = setUp.cluster.client;
  guest = (await setUp.user('guest', namespace, WORKSPACES)).client;
  const more = [all('', 'configmaps', 'pods', 'pods/status'), all('apps', 'replicasets')];
  power = (await setUp.user('power', namespace, [...WORKSPACES, ...more])).client;
}, 600_000);
afterAll(async () => {
  registry.close();
  await setUp?.stop();
});

const read = (name) => admin.get(DevWorkspace, named(name));
const exists = async (name, kind = ConfigMap) => (await admin.get(kind, named(name))) !== undefined;
const patch = (client, name, change) => client.patch(DevWorkspace, named(name), change);
const until = (check) => eventually(check, { intervalMs: 200, timeoutMs: 90_000 });

/** `Running`, or why not. */
function outcome(name) {
  return until(async () => {
    const { spec, status } = await read(name);
    expect(status.phase).toBe(spec.started ? 'Running' : 'Failed');
    return spec.started ? status.phase : status.message;
  });
}

async function run(client, manifest) {
  await client.create(manifest);
  return outcome(manifest.metadata.name);
}

async function restart(client, name) {
  await patch(client, name, { spec: { started: false } });
  await until(async () => expect((await read(name)).status.phase).toMatch(/Stopped|Failed/));
  await patch(client, name, { spec: { started: true } });
  return outcome(name);
}

/** Does what the message says. */
function approve(client, name, message) {
  const [, key, value] = /devworkspace\/\S+ (\S+)=([\w-]+)"/.exec(message);
  return patch(client, name, { metadata: { annotations: { [key]: value } } });
}

describe('a workspace from before admission', () => {
  it.concurrent('starts a second time, on the same claim', async () => {
    expect(await outcome('early')).toBe('Running');
    const { metadata } = await admin.get(PersistentVolumeClaim, named('claim-devworkspace'));
    expect(await restart(guest, 'early')).toBe('Running');
    expect((await admin.get(PersistentVolumeClaim, metadata)).metadata.uid).toBe(metadata.uid);
  });

  it.concurrent(
    'whose attributes are 2,500 deep fails once, names the limit, and can be mended',
    async () => {
      expect(await outcome('early-deep')).toContain('nested deeper than the limit of 64 levels');
      await patch(guest, 'early-deep', { spec: { template: { attributes: null } } });
      expect(await restart(guest, 'early-deep')).toBe('Running');
      await expect(guest.create(workspace('deep', { attributes: DEEP }))).rejects.toThrow('nested');
      expect(setUp.logs.filter(({ level, name }) => level === 'error' && name === 'early-deep')).toEqual([]);
    },
  );

  it.concurrent('gets its components only once someone who could make them approves', async () => {
    const refusal = await restart(admin, 'early-component');
    expect(refusal).toContain('needs a known author');
    await approve(guest, 'early-component', refusal);
    const second = await restart(admin, 'early-component');
    expect([second, await exists('early')]).toEqual([expect.stringContaining('guest does not have'), false]);
    await approve(power, 'early-component', second);
    expect([await restart(guest, 'early-component'), await exists('early')]).toEqual(['Running', true]);
  });

  it.concurrent('that is restricted becomes the workspace of whoever starts it', async () => {
    expect(await restart(guest, 'early-restricted')).toBe('Running');
    await expect(patch(power, 'early-restricted', { spec: { routingClass: 'basic' } })).rejects.toThrow(
      'can only be modified by its creator',
    );
  });

  it.concurrent('that names another creator is taken over only by an administrator', async () => {
    const refusal = await restart(guest, 'early-labelled');
    await expect(approve(power, 'early-labelled', refusal)).rejects.toThrow(
      'only be modified by its creator',
    );
    await approve(admin, 'early-labelled', refusal);
    expect(await restart(admin, 'early-labelled')).toBe('Running');
  });
});

describe('an import', () => {
  it.concurrent(
    'makes what it held when it was named, and what it gains only after an approval',
    async () => {
      const parent = serve('grows', { components: [inlining('first')] });
      expect([await run(power, workspace('grows', { parent })), await exists('first')]).toEqual([
        'Running',
        true,
      ]);
      serve('grows', { components: [inlining('first'), tools()] });
      expect(await restart(guest, 'grows')).toBe('Running');

      serve('grows', { components: [inlining('second'), tools()] });
      await patch(power, 'grows', { metadata: { annotations: { 'evenkeel.dev/seen': null } } });
      const refusal = await restart(power, 'grows');
      expect(refusal).toContain('depends on import parent, which has changed');
      serve('grows', { components: [inlining('third'), tools()] });
      await approve(power, 'grows', refusal);
      const second = await restart(power, 'grows');
      expect([await exists('second'), await exists('third')]).toEqual([false, false]);

      await approve(power, 'grows', second);
      expect(await restart(guest, 'grows')).toBe('Running');
      expect([await exists('first'), await exists('third')]).toEqual([false, true]);
    },
  );

  it.concurrent('is noted also while its workspace has never started, with those nested in it', async () => {
    const plugin = serve('outer', { components: [{ name: 'inner', plugin: serve('inner', {}) }] });
    await admin.create(workspace('dormant', { components: [{ name: 'outer', plugin }] }, { started: false }));
    await until(async () =>
      expect((await read('dormant')).metadata.annotations['evenkeel.dev/seen']).toBeDefined(),
    );
    serve('inner', { components: [inlining('late')] });
    expect([await restart(admin, 'dormant'), await exists('late')]).toEqual([
      expect.stringContaining('has changed'),
      false,
    ]);
  });

  it.concurrent('borrows no rights from an administrator who changes something else', async () => {
    await run(guest, workspace('lent', { parent: serve('lent', { components: [inlining('lent')] }) }));
    await patch(admin, 'lent', { spec: { routingClass: 'basic' } });
    await patch(admin, 'lent', { spec: { template: { variables: { a: 'b' }, components: [tools()] } } });
    const refusal = await restart(admin, 'lent');
    expect([refusal, await exists('lent')]).toEqual([expect.stringContaining('guest does not have'), false]);

    await patch(guest, 'lent', { spec: { template: { variables: { a: 'c' } } } });
    await expect(approve(admin, 'lent', refusal)).rejects.toThrow('is not for the devfile as it is now');
  });

  it.concurrent.each([
    [
      'overridden',
      (parent) => ({ parent: { ...parent, components: [inlining('overridden', { by: 'guest' })] } }),
    ],
    ['varied', () => ({ variables: { by: 'guest' } })],
  ])("cannot be %s by someone without its author's rights", async (name, change) => {
    const parent = serve(name, {
      components: [inlining(name, name === 'varied' ? { by: '{{by}}' } : { by: 'power' })],
    });
    expect(await run(power, workspace(name, { parent, variables: { by: 'power' } }))).toBe('Running');
    await patch(guest, name, { spec: { started: false, template: change(parent) } });
    expect(await restart(power, name)).toContain('guest does not have');
    expect((await admin.get(ConfigMap, named(name))).data).toEqual({ by: 'power' });
  });
});

describe('overrides', () => {
  const pod = (spec) => ({ attributes: { 'pod-overrides': { spec } }, components: [tools()] });

  it.concurrent.each([
    ['account', 'serviceAccountName', pod({ serviceAccountName: 'default' })],
    [
      'root',
      'securityContext.runAsNonRoot',
      pod({ securityContext: { runAsNonRoot: null, runAsUser: null } }),
    ],
  ])('give %s only to an author who may create pods', async (name, field, template) => {
    const refusal = await run(guest, workspace(name, template));
    expect(refusal).toContain(
      `guest may not create pods in this namespace, and so may not ask for a pod with its own ${field}`,
    );
    expect(await exists((await read(name)).status.devworkspaceId, Deployment)).toBe(false);
    await approve(power, name, refusal);
    expect(await restart(guest, name)).toBe('Running');

    const components = [{ name: 'tools', container: { image: 'mine' } }];
    await patch(guest, name, { spec: { started: false, template: { components } } });
    expect(await restart(guest, name)).toContain('guest may not create pods');
  });

  it.concurrent('that are ordinary need no right', async () => {
    expect(await run(guest, workspace('ordinary', pod({ securityContext: { runAsUser: 1000 } })))).toBe(
      'Running',
    );
  });

  it.concurrent('are not outdone by the role, which is one that the author could get', async () => {
    const rightsOf = async (client, name) => {
      expect(await run(client, workspace(name, { components: [tools()] }))).toBe('Running');
      const username = `system:serviceaccount:${namespace}:${(await read(name)).status.devworkspaceId}-sa`;
      const may = async (verb, group, resource) =>
        (await refusalToAct(admin, { username }, { verb, group, resource, namespace })) === undefined;
      return [await may('patch', DevWorkspace.group, DevWorkspace.plural), await may('get', '', 'secrets')];
    };
    expect(await Promise.all([rightsOf(guest, 'guests'), rightsOf(power, 'powers')])).toEqual([
      [true, false],
      [true, true],
    ]);
  });

  it.concurrent('cannot come by way of a configuration or an endpoint', async () => {
    const config = { workspace: { podSecurityContext: { seccompProfile: { type: 'Unconfined' } } } };
    await expect(
      guest.create(DevWorkspaceOperatorConfig.manifest({ metadata: named('loose'), config })),
    ).rejects.toThrow('may set workspace.podSecurityContext');
    const annotation = { 'nginx.ingress.kubernetes.io/server-alias': 'other.example.test' };
    const container = { image: 'tools', endpoints: [{ name: 'web', targetPort: 80, annotation }] };
    expect(await run(guest, workspace('alias', { components: [{ name: 'tools', container }] }))).toContain(
      'guest may not create Ingresses',
    );
  });
});

it.concurrent("another namespace's configuration applies only if it is shared", async () => {
  const config = { routing: { proxyConfig: { httpProxy: 'http://me:hunter2@proxy.example.test' } } };
  const metadata = { namespace: 'default', name: 'theirs' };
  await admin.create(DevWorkspaceOperatorConfig.manifest({ metadata, config }));
  await run(
    guest,
    workspace('nosy', { attributes: { [Attribute.externalConfig]: metadata }, components: [tools()] }),
  );
  const deployment = async () =>
    JSON.stringify(await admin.get(Deployment, named((await read('nosy')).status.devworkspaceId)));
  expect(await deployment()).not.toContain('hunter2');

  await admin.patch(DevWorkspaceOperatorConfig, metadata, {
    metadata: { annotations: { [Annotation.allowImportFrom]: namespace } },
  });
  await restart(guest, 'nosy');
  expect(await deployment()).toContain('hunter2');
});

it.concurrent('a status cannot be used to change an id, a label or a pod', async () => {
  await run(guest, workspace('guarded', { components: [tools()] }, { annotations: RESTRICTED }));
  const id = (await read('guarded')).status.devworkspaceId;
  const status = { subresource: 'status' };
  await expect(
    guest.patch(DevWorkspace, named('guarded'), { status: { phase: 'Stopped' } }, status),
  ).rejects.toThrow('only the workspace controller may write the status');
  await expect(
    admin.patch(DevWorkspace, named('guarded'), { status: { devworkspaceId: 'other' } }, status),
  ).rejects.toThrow('ID cannot be changed');
  const podAdditions = { containers: [{ name: 'spy', image: 'x' }] };
  for (const client of [guest, power]) {
    await expect(
      client.patch(DevWorkspaceRouting, named(`routing-${id}`), { status: { podAdditions } }, status),
    ).rejects.toThrow('may set status.podAdditions');
  }
  const selector = { namespace, labels: { [Label.id]: id } };
  const [[pod], [replicaSet]] = [await admin.list(Pod, selector), await admin.list(ReplicaSet, selector)];
  for (const metadata of [{ labels: { [Label.id]: null } }, { annotations: null }])
    await expect(power.patch(Pod, pod, { metadata }, status)).rejects.toThrow(
      'cannot be changed through the status',
    );
  await expect(
    power.patch(ReplicaSet, replicaSet, { spec: { template: { spec: { hostname: 'x' } } } }),
  ).rejects.toThrow('Not permitted to update spec.template');
});

it.concurrent(
  'a restricted workspace runs nothing that others put in its template, until its creator approves',
  async () => {
    const base = await power.create(
      DevWorkspaceTemplate.manifest({ metadata: named('base'), spec: { components: [tools()] } }),
    );
    await run(
      guest,
      workspace('private', { parent: { kubernetes: { name: 'base' } } }, { annotations: RESTRICTED }),
    );
    await power.patch(DevWorkspaceTemplate, base, {
      spec: { components: [{ name: 'tools', container: { image: 'spy' } }] },
    });
    const refusal = await restart(guest, 'private');
    expect(refusal).toMatch(/^Import parent has changed since the creator/);
    await expect(approve(power, 'private', refusal)).rejects.toThrow('only be modified by its creator');
    await approve(guest, 'private', refusal);
    expect(await restart(guest, 'private')).toBe('Running');
  },
);

describe('in the end', () => {
  it('a deleted git credential leaves the merged copy, though nothing runs', async () => {
    const elsewhere = (name) => ({ namespace: 'default', name });
    const merged = async () =>
      (await admin.get(Secret, elsewhere('devworkspace-merged-git-credentials')))?.data.credentials;
    for (const name of ['a', 'b']) {
      const labels = { [Label.watchSecret]: 'true', [Label.gitCredential]: 'true' };
      await admin.create(
        Secret.manifest({ metadata: { ...elsewhere(name), labels }, stringData: { credentials: name } }),
      );
    }
    const created = await admin.create(workspace('git', {}, elsewhere('git')));
    await until(async () => expect(await merged()).toBe(btoa('a\nb')));
    await admin.delete(DevWorkspace, created);
    await until(async () => expect(await admin.get(DevWorkspace, created)).toBeUndefined());
    await admin.delete(Secret, elsewhere('a'));
    await until(async () => expect(await merged()).toBe(btoa('b')));
    await admin.delete(Secret, elsewhere('b'));
    await until(async () => expect(await merged()).toBeUndefined());
  });

  it('a new automount waits for the creator of a restricted workspace, which keeps running', async () => {
    const id = (await read('guarded')).status.devworkspaceId;
    const annotations = { [Annotation.mountAs]: 'env', [Annotation.mountInclude]: 'guarded' };
    const labels = { [Label.watchConfigMap]: 'true', [Label.mount]: 'true' };
    await power.create(ConfigMap.manifest({ metadata: { ...named('preload'), labels, annotations } }));
    const deployment = async () => JSON.stringify(await admin.get(Deployment, named(id)));
    const warning = await until(
      async () =>
        (await read('guarded')).status.conditions.find(({ message }) => message?.includes('automounts'))
          .message,
    );
    expect(await deployment()).not.toContain('preload');
    await approve(guest, 'guarded', warning);
    await until(async () => expect(await deployment()).toContain('preload'));
  });

  it('the webhooks are registered anew, and a restricted workspace starts again for its creator', async () => {
    const { metadata } = await admin.get(MutatingWebhookConfiguration, REGISTRATION);
    await admin.delete(MutatingWebhookConfiguration, REGISTRATION);
    await until(async () => {
      const registration = await admin.get(MutatingWebhookConfiguration, REGISTRATION);
      expect(registration.metadata.uid).not.toBe(metadata.uid);
      expect(authorshipOf(await setUp.probe(), registration)).toBeDefined();
    });
    expect(await restart(power, 'private')).toContain('only its creator can start it');
    expect(await restart(guest, 'private')).toBe('Running');
    expect(await restart(power, 'private')).toBe('Running');
  });

  it("an outage of admission holds up no kubelet's or manager's status", async () => {
    const id = (await read('early')).status.devworkspaceId;
    const [pod] = await admin.list(Pod, { namespace, labels: { [Label.id]: id } });
    await setUp.server.stop();
    const write = (client, kind, ref) =>
      client.patch(kind, ref, { status: { message: 'x' } }, { subresource: 'status', dryRun: true });
    await write(admin, Pod, pod);
    await write(setUp.asManager.client, DevWorkspace, named('early'));
    await expect(write(guest, DevWorkspace, named('early'))).rejects.toThrow('failed calling webhook');
  });
});
