import {
  ConfigMap,
  Deployment,
  Job,
  PersistentVolumeClaim,
  RoleBinding,
  Secret,
  Service,
} from '@evenkeel/runtime';
import { type Cases, refused } from './world.fixture';

const web = { name: 'web', image: 'web:1' };
const roleRef = { kind: 'Role', name: 'reader' };

export const customSchemas: Cases = {
  async 'fill in defaults, in list items too'({ client, widget }) {
    expect((await client.create(widget({ parts: [{ name: 'x' }] }))).spec).toEqual({
      mode: 'slow',
      parts: [{ name: 'x', colour: 'grey' }],
    });
  },
  async 'fill in nothing below an absent field'({ client, widget }) {
    expect((await client.create({ ...widget(), spec: undefined })).spec).toBeUndefined();
  },
  async 'prune unknown fields with a warning'({ client, widget, warnings }) {
    expect((await client.create(widget({ typo: 1 }))).spec).toEqual({ mode: 'slow' });
    expect(warnings).toEqual(['unknown field "spec.typo"']);
  },
  'refuse unknown fields when strict': ({ client, widget }) =>
    refused(client.create(widget({ typo: 1 }), { fieldValidation: 'Strict' }), 400),
  async 'keep anything where unknown fields are preserved'({ client, widget }) {
    const extra = { a: [{ b: null }], c: {}, d: [] };
    expect((await client.create(widget({ extra }))).spec.extra).toEqual(extra);
  },
  async 'keep a null only where it is allowed, and default the others'({ client, widget }) {
    expect((await client.create(widget({ maybe: null, size: null, mode: null }))).spec).toEqual({
      maybe: null,
      mode: 'slow',
    });
  },
  async 'take an integer or a string, and nothing else'({ client, widget }) {
    for (const port of [80, 'http'])
      expect((await client.create(widget({ port }), { dryRun: true })).spec.port).toBe(port);
    await refused(client.create(widget({ port: true })), 422);
  },
  async 'name the field that is invalid'({ client, widget }) {
    await expect(client.create(widget({ size: -1 }))).rejects.toMatchObject({
      code: 422,
      causes: [{ field: 'spec.size' }],
    });
  },
  'refuse the wrong type': ({ client, widget }) => refused(client.create(widget({ size: 'big' })), 422),
  'refuse a value outside an enum': ({ client, widget }) =>
    refused(client.create(widget({ mode: 'warp' })), 422),
  'refuse text that misses a pattern': ({ client, widget }) =>
    refused(client.create(widget({ code: 'A1' })), 422),
  'refuse a missing required field': ({ client, widget }) =>
    refused(client.create(widget({ parts: [{ size: 1 }] })), 422),
  'refuse a repeated key in a map list': ({ client, widget }) =>
    refused(client.create(widget({ parts: [{ name: 'x' }, { name: 'x' }] })), 422),
  'refuse a repeated value in a set': ({ client, widget }) =>
    refused(client.create(widget({ tags: ['x', 'x'] })), 422),
};

export const builtInKinds: Cases = {
  async 'default a Deployment'({ client, deployment }) {
    const container = { ...web, ports: [{ containerPort: 80 }], readinessProbe: { httpGet: { port: 80 } } };
    expect((await client.create(deployment([container]))).spec).toEqual({
      ...{
        replicas: 1,
        revisionHistoryLimit: 10,
        progressDeadlineSeconds: 600,
        selector: { matchLabels: { app: 'a' } },
      },
      strategy: { type: 'RollingUpdate', rollingUpdate: { maxSurge: '25%', maxUnavailable: '25%' } },
      template: {
        metadata: { labels: { app: 'a' } },
        spec: {
          ...{ dnsPolicy: 'ClusterFirst', restartPolicy: 'Always', schedulerName: 'default-scheduler' },
          ...{ securityContext: {}, terminationGracePeriodSeconds: 30 },
          containers: [
            {
              ...{
                ...web,
                imagePullPolicy: 'IfNotPresent',
                resources: {},
                ports: [{ containerPort: 80, protocol: 'TCP' }],
              },
              ...{ terminationMessagePath: '/dev/termination-log', terminationMessagePolicy: 'File' },
              readinessProbe: {
                httpGet: { port: 80, path: '/', scheme: 'HTTP' },
                ...{ timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 },
              },
            },
          ],
        },
      },
    });
  },
  async 'return quantities in canonical form'({ client, deployment }) {
    const { spec } = await client.create(
      deployment([{ ...web, resources: { limits: { cpu: 1.5, memory: '1.5Gi' } } }]),
    );
    expect(spec.template.spec.containers[0].resources).toEqual({
      limits: { cpu: '1500m', memory: '1536Mi' },
    });
  },
  async 'drop empty lists and zero values'({ client, deployment }) {
    const { spec } = await client.create(deployment([{ ...web, args: [], env: [{ name: 'A', value: '' }] }]));
    expect(spec.template.spec.containers[0].args).toBeUndefined();
    expect(spec.template.spec.containers[0].env).toEqual([{ name: 'A' }]);
  },
  'refuse a selector that misses the template': ({ client, deployment }) =>
    refused(client.create(deployment([web], { selector: { matchLabels: { app: 'b' } } })), 422),
  'refuse a container without an image': ({ client, deployment }) =>
    refused(client.create(deployment([{ name: 'web' }])), 422),
  'refuse two containers of one name': ({ client, deployment }) =>
    refused(client.create(deployment([web, web])), 422),
  'refuse a mount without its volume': ({ client, deployment }) =>
    refused(
      client.create(deployment([{ ...web, volumeMounts: [{ name: 'data', mountPath: '/data' }] }])),
      422,
    ),
  'refuse a port name above 15 characters': ({ client, deployment }) =>
    refused(
      client.create(deployment([{ ...web, ports: [{ containerPort: 80, name: 'sixteen-letters-x' }] }])),
      422,
    ),
  'refuse a number in a ConfigMap': ({ client, configMap }) =>
    refused(client.create(configMap({ a: 1 })), 400),
  'refuse a bad key in a ConfigMap': ({ client, configMap }) =>
    refused(client.create(configMap({ 'a/b': '' })), 422),
  'refuse a finalizer without a domain': ({ client, configMap }) =>
    refused(client.create(configMap({}, { finalizers: ['mine'] })), 422),
  async "fix a Deployment's selector"({ client, deployment }) {
    const labels = { more: 'b' };
    const patch = { spec: { selector: { matchLabels: labels }, template: { metadata: { labels } } } };
    await refused(client.patch(Deployment, await client.create(deployment()), patch), 422);
  },
  async 'refuse Recreate beside the defaulted rollingUpdate'({ client, deployment }) {
    await refused(
      client.patch(Deployment, await client.create(deployment()), {
        spec: { strategy: { type: 'Recreate' } },
      }),
      422,
    );
  },
  async "fix a Job's template"({ client, object }) {
    const job = await client.create(
      object(Job, { spec: { template: { spec: { restartPolicy: 'Never', containers: [web] } } } }),
    );
    await refused(
      client.patch(Job, job, { spec: { template: { spec: { restartPolicy: 'OnFailure' } } } }),
      422,
    );
  },
  async "default a binding's groups and fix its role"({ client, object }) {
    const binding = await client.create(
      object(RoleBinding, { roleRef, subjects: [{ kind: 'User', name: 'u' }] }),
    );
    const apiGroup = 'rbac.authorization.k8s.io';
    expect(binding).toMatchObject({ roleRef: { apiGroup }, subjects: [{ apiGroup }] });
    await refused(client.patch(RoleBinding, binding, { roleRef: { name: 'writer' } }), 422);
  },
  async 'fix the data of an immutable ConfigMap'({ client, configMap }) {
    const stored = await client.create({ ...configMap({ a: '1' }), immutable: true });
    await refused(client.patch(ConfigMap, stored, { data: { a: '2' } }), 422);
  },
  async "move a Secret's stringData into its data"({ client, object }) {
    const secret = await client.create(object(Secret, { stringData: { a: 'hi' } }));
    expect(secret).toMatchObject({ type: 'Opaque', data: { a: 'aGk=' } });
    expect(secret.stringData).toBeUndefined();
  },
  async 'give a Service an address, and keep it'({ client, object }) {
    const manifest = object(Service, { spec: { ports: [{ port: 80 }] } });
    const { spec } = await client.create(manifest);
    expect(spec).toMatchObject({
      type: 'ClusterIP',
      clusterIP: expect.stringMatching(/^\d+\./),
      ports: [{ protocol: 'TCP', targetPort: 80 }],
    });
    expect((await client.update(manifest)).spec).toEqual(spec);
  },
  'refuse unnamed ports when a Service has two': ({ client, object }) =>
    refused(client.create(object(Service, { spec: { ports: [{ port: 80 }, { port: 81 }] } })), 422),
  async 'fix the size of a claim that is not bound'({ client, object }) {
    const sized = (storage) => ({
      spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage } } },
    });
    const claim = await client.create(object(PersistentVolumeClaim, sized('1Gi')));
    expect(claim.status).toEqual({ phase: 'Pending' });
    await refused(client.patch(PersistentVolumeClaim, claim, sized('2Gi')), 422);
  },
};
