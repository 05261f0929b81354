import * as kinds from '@evenkeel/runtime';
import { workloadStatus } from '../setup/workload-status';
import { type Cases, outcomeOf, refused } from './world.fixture';

const { CronJob, Deployment, Ingress, Job, Lease, PersistentVolumeClaim, Pod, Secret, Service, StatefulSet } =
  kinds;
const labels = { app: 'a' };
const web = { name: 'web', image: 'web:1' };
const workload = (container = {}, more = {}, pod = {}) => ({
  spec: {
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { containers: [{ ...web, ...container }], ...pod } },
    ...more,
  },
});
// A real server would mount a token, which a patch of the containers would remove.
const pod = { spec: { containers: [web], automountServiceAccountToken: false } };
const once = { template: { spec: { restartPolicy: 'Never', containers: [web] } } };
const sized = (storage, more = {}) => ({
  accessModes: ['ReadWriteOnce'],
  resources: { requests: { storage } },
  ...more,
});
const claims = (storage) => ({
  volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: sized(storage) }],
});
const database = workload(
  { volumeMounts: [{ name: 'data', mountPath: '/data' }] },
  { serviceName: 'db', ...claims('1Gi') },
);
const cron = (schedule, more = {}) => ({ spec: { schedule, jobTemplate: { spec: once }, ...more } });
const ports = (port, more = {}) => ({ spec: { ports: [{ port: 80, ...port }], ...more } });
const routing = (path) => ({
  spec: {
    rules: [
      {
        http: { paths: [{ path: '/', backend: { service: { name: 'a', port: { number: 80 } } }, ...path }] },
      },
    ],
  },
});
const INVALID = '422 InvalidError';
const IMMUTABLE = '422 ImmutableFieldError';
const UNREADABLE = '400 ApiError';

/** The kind, its fields, and how a create ends. */
const CREATES = {
  'a StatefulSet that mounts its claim template': [StatefulSet, database, 'accepted'],
  'a request above its limit': [
    Deployment,
    workload({ resources: { requests: { cpu: '2' }, limits: { cpu: '1' } } }),
    INVALID,
  ],
  'a size in GB': [Deployment, workload({ resources: { limits: { memory: '1GB' } } }), UNREADABLE],
  'value with valueFrom': [
    Deployment,
    workload({ env: [{ name: 'A', value: 'a', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } }] }),
    INVALID,
  ],
  'a number as a variable': [Deployment, workload({ env: [{ name: 'A', value: 1 }] }), UNREADABLE],
  'a probe with no handler': [Deployment, workload({ livenessProbe: { periodSeconds: 5 } }), INVALID],
  'a decimal file mode': [
    Deployment,
    workload({}, {}, { volumes: [{ name: 'a', secret: { secretName: 'a', defaultMode: 644 } }] }),
    INVALID,
  ],
  'a sysctl of the host': [
    Deployment,
    workload(
      {},
      {},
      { hostNetwork: true, securityContext: { sysctls: [{ name: 'net.core.somaxconn', value: '1' }] } },
    ),
    INVALID,
  ],
  'an abbreviated time zone': [CronJob, cron('@daily', { timeZone: 'PST' }), INVALID],
  'a Deployment that never restarts': [Deployment, workload({}, {}, { restartPolicy: 'Never' }), INVALID],
  'a Job that always restarts': [Job, { spec: { template: { spec: { containers: [web] } } } }, INVALID],
  'a Job with a selector of its own': [Job, workload({}, {}, { restartPolicy: 'Never' }), INVALID],
  'a Job with a manual selector': [
    Job,
    workload({}, { manualSelector: true }, { restartPolicy: 'Never' }),
    'accepted',
  ],
  'an Indexed Job with a dot in its name': [
    Job,
    { metadata: { name: 'a.b' }, spec: { ...once, completionMode: 'Indexed', completions: 1 } },
    INVALID,
  ],
  'a schedule with seconds': [CronJob, cron('0 0 * * * *'), INVALID],
  'a schedule with Sunday as 7': [CronJob, cron('0 0 * * 7'), INVALID],
  'a schedule with a zone': [CronJob, cron('TZ=UTC 0 0 * * *'), INVALID],
  'a schedule with names and steps': [
    CronJob,
    cron('5/15 */2 ? JAN-mar Mon,fri', { timeZone: 'Etc/UTC' }),
    'accepted',
  ],
  'an interval as a schedule': [CronJob, cron('@every 1h30m', { timeZone: 'Asia/Kolkata' }), 'accepted'],
  'Secret data that is not base64': [Secret, { data: { a: 'plain text' } }, UNREADABLE],
  'a TLS Secret without its key': [
    Secret,
    { type: 'kubernetes.io/tls', stringData: { 'tls.crt': 'a' } },
    INVALID,
  ],
  'a port number as text': [Service, ports({ targetPort: '8080' }), INVALID],
  'a node port out of range': [Service, ports({ nodePort: 8080 }, { type: 'NodePort' }), INVALID],
  'a node port on a ClusterIP Service': [Service, ports({ nodePort: 30080 }), INVALID],
  'a path with no pathType': [Ingress, routing({}), INVALID],
  'a path with one': [Ingress, routing({ pathType: 'Prefix' }), 'accepted'],
  'a Lease renewed in milliseconds': [Lease, { spec: { renewTime: '2030-01-01T00:00:00.000Z' } }, UNREADABLE],
  'a budget with both limits': [
    kinds.PodDisruptionBudget,
    { spec: { minAvailable: 1, maxUnavailable: 1 } },
    INVALID,
  ],
  'a rule without apiGroups': [kinds.Role, { rules: [{ resources: ['pods'], verbs: ['get'] }] }, INVALID],
};

/** The kind, its fields, a merge patch of its spec, and how that ends. */
const UPDATES = {
  'a larger claim template': [StatefulSet, database, claims('2Gi'), INVALID],
  'the same claim template': [StatefulSet, database, { ...claims('1024Mi'), replicas: 3 }, 'accepted'],
  'another serviceName': [StatefulSet, database, { serviceName: 'other' }, INVALID],
  "a pod's image": [
    Pod,
    pod,
    { containers: [{ ...web, image: 'web:2', imagePullPolicy: 'IfNotPresent' }] },
    'accepted',
  ],
  "a pod's variables": [Pod, pod, { containers: [{ ...web, env: [{ name: 'A' }] }] }, IMMUTABLE],
  "a Job's completions": [Job, { spec: once }, { completions: 2 }, IMMUTABLE],
  "a Job's parallelism": [Job, { spec: once }, { parallelism: 2, suspend: true }, 'accepted'],
  'a Service that turns headless': [Service, ports({}), { clusterIP: 'None' }, IMMUTABLE],
  'a NodePort Service that turns ClusterIP': [
    Service,
    ports({}, { type: 'NodePort' }),
    { type: 'ClusterIP' },
    'accepted',
  ],
  'a LoadBalancer that turns ClusterIP': [
    Service,
    ports({}, { type: 'LoadBalancer', externalTrafficPolicy: 'Local' }),
    { type: 'ClusterIP' },
    'accepted',
  ],
  'a Service that turns ExternalName': [
    Service,
    ports({}),
    { type: 'ExternalName', externalName: 'example.dev' },
    'accepted',
  ],
  "a claim's class": [
    PersistentVolumeClaim,
    { spec: sized('1Gi', { storageClassName: 'a' }) },
    { storageClassName: 'b' },
    IMMUTABLE,
  ],
};

const addresses = (address) => ({ loadBalancer: { ingress: [address] } });
const balanced = ports({}, { type: 'LoadBalancer' });

/** The kind, its fields, a merge patch of its status, and how that ends. */
const STATUSES = {
  "a load balancer's address": [Service, balanced, addresses({ ip: '192.0.2.1' }), 'accepted'],
  'a name as its IP': [Service, balanced, addresses({ ip: 'example.dev' }), INVALID],
  'one on a ClusterIP Service': [Service, ports({}), addresses({ ip: '192.0.2.1' }), INVALID],
  'an IP as a host name': [
    Ingress,
    routing({ pathType: 'Exact' }),
    addresses({ hostname: '192.0.2.1' }),
    INVALID,
  ],
  'a condition with a space': [Pod, pod, { conditions: [{ type: 'In service', status: 'True' }] }, INVALID],
};

export const mistakes: Cases = {
  async 'in a new object'({ client, object, namespace }) {
    for (const [index, [what, [kind, fields, expected]]] of Object.entries(CREATES).entries())
      expect([
        what,
        await outcomeOf(
          client.create(
            object(kind, { ...fields, metadata: { name: `a${index}`, namespace, ...fields.metadata } }),
          ),
        ),
      ]).toEqual([what, expected]);
  },
  async 'in a change'({ client, object }) {
    await client.create(object(kinds.ServiceAccount, {}, { name: 'default' }));
    for (const [index, [what, [kind, fields, spec, expected]]] of Object.entries(UPDATES).entries()) {
      const stored = await client.create(object(kind, fields, { name: `a${index}` }));
      expect([what, await outcomeOf(client.patch(kind, stored, { spec }))]).toEqual([what, expected]);
    }
  },
  async 'in a status'({ client, object }) {
    await client.create(object(kinds.ServiceAccount, {}, { name: 'default' }));
    for (const [index, [what, [kind, fields, status, expected]]] of Object.entries(STATUSES).entries()) {
      const stored = await client.create(object(kind, fields, { name: `a${index}` }));
      const outcome = await outcomeOf(client.patch(kind, stored, { status }, { subresource: 'status' }));
      expect([what, outcome]).toEqual([what, expected]);
    }
  },
  async 'the statuses of markReady and markFailed are valid'({ client, object }) {
    await client.create(object(kinds.ServiceAccount, {}, { name: 'default' }));
    const workloads = [
      [Deployment, workload()],
      [StatefulSet, database],
      [kinds.DaemonSet, workload()],
      [Pod, pod],
      [Job, { spec: once }],
    ];
    for (const [kind, fields] of workloads) {
      for (const [name, failure] of [['ready'], ['failed', {}]]) {
        const stored = await client.create(object(kind, fields, { name }));
        const status = workloadStatus(stored, Date.now(), failure);
        const marked = await client.patch(kind, stored, { status }, { subresource: 'status' });
        expect(marked.status).not.toEqual(stored.status);
      }
    }
  },
  async 'a null in a map is empty text'({ client, configMap }) {
    expect((await client.create(configMap({ a: null }))).data).toEqual({ a: '' });
  },
  async 'a misspelt field fails an apply, and is dropped from a create'({ client, object, warnings }) {
    const manifest = object(Deployment, workload({ imagePullPolicey: 'Always' }));
    expect(await outcomeOf(client.apply(manifest))).toBe('500 InvalidError');
    await refused(client.create(manifest, { fieldValidation: 'Strict' }), 400);
    expect((await client.create(manifest)).spec.template.spec.containers[0]).not.toHaveProperty(
      'imagePullPolicey',
    );
    expect(warnings).toEqual(['unknown field "spec.template.spec.containers[0].imagePullPolicey"']);
  },
  async 'applying the same again changes nothing'({ apply, object }) {
    for (const [kind, fields] of [
      [StatefulSet, database],
      [Job, { spec: once }],
      [Service, ports({}, { type: 'NodePort' })],
    ]) {
      const { spec, metadata } = await apply(kind, object(kind, fields));
      expect(await apply(kind, object(kind, fields))).toMatchObject({
        spec,
        metadata: { uid: metadata.uid },
      });
    }
  },
  async 'two Services cannot share a node port'({ client, object }) {
    const { spec } = await client.create(object(Service, ports({}, { type: 'NodePort' })));
    await refused(
      client.create(object(Service, { spec: { type: 'NodePort', ports: spec.ports } }, { name: 'b' })),
      422,
    );
  },
  async 'a bound claim grows only if its class allows it, and never shrinks'({
    client,
    object,
    namespace,
    eventually,
  }) {
    const claim = await client.create(
      object(PersistentVolumeClaim, { spec: sized('2Gi', { storageClassName: namespace }) }),
    );
    const status = { phase: 'Bound', capacity: { storage: '2Gi' } };
    await client.patch(PersistentVolumeClaim, claim, { status }, { subresource: 'status' });
    const resize = (size) => outcomeOf(client.patch(PersistentVolumeClaim, claim, { spec: sized(size) }));
    expect([await resize('3Gi'), await resize('1Gi')]).toEqual(['403 ForbiddenError', INVALID]);
    await client.create(
      kinds.StorageClass.manifest({
        metadata: { name: namespace },
        provisioner: 'a',
        allowVolumeExpansion: true,
      }),
    );
    await eventually(async () => expect(await resize('3Gi')).toBe('accepted'));
  },
  async 'a size in another unit is no change'({ client, object }) {
    const stored = await client.create(object(StatefulSet, database));
    const patched = await client.patch(StatefulSet, stored, { spec: claims('1073741824') });
    expect(patched.metadata.generation).toBe(1);
  },
  async 'a Service that is no longer a LoadBalancer loses its addresses'({ client, object }) {
    const stored = await client.create(object(Service, ports({}, { type: 'LoadBalancer' })));
    const status = { loadBalancer: { ingress: [{ ip: '192.0.2.1' }] } };
    await client.patch(Service, stored, { status }, { subresource: 'status' });
    const patched = await client.patch(Service, stored, { spec: { type: 'ClusterIP' } });
    expect(patched.status).toEqual({ loadBalancer: {} });
  },
  async 'some built-in kinds take no update without a version'({ client, api, object, pathOf }) {
    for (const kind of [Lease, kinds.PodDisruptionBudget]) {
      const body = object(kind, { spec: {} });
      await client.create(body);
      await refused(api.json({ method: 'PUT', path: `${pathOf(kind)}/a`, body }), 422);
    }
  },
  async 'a JSON patch counts a negative index from the end'({ client, object }) {
    const stored = await client.create(
      object(Service, ports({}, { externalIPs: ['192.0.2.1', '192.0.2.2'] })),
    );
    const { spec } = await client.patch(Service, stored, [
      { op: 'add', path: '/spec/externalIPs/-1', value: '192.0.2.3' },
      { op: 'remove', path: '/spec/externalIPs/-2' },
    ]);
    expect(spec.externalIPs).toEqual(['192.0.2.1', '192.0.2.3']);
  },
  async 'a JSON patch tests an absent field against null'({ client, configMap }) {
    const stored = await client.create(configMap({ a: '1' }));
    const patch = (...operations) => outcomeOf(client.patch(kinds.ConfigMap, stored, operations));
    const isNull = (path) => ({ op: 'test', path, value: null });
    expect(await patch(isNull('/metadata/finalizers'), isNull('/data/b'))).toBe('accepted');
    expect(await patch(isNull('/data/a'))).toBe(INVALID);
    expect(await patch(isNull('/metadata/labels/a'))).toBe(INVALID);
    expect(await patch({ op: 'test', path: '/data/b', value: '' })).toBe(INVALID);
    expect(await patch({ op: 'remove', path: '/data/b' })).toBe(INVALID);
    expect(await patch({ op: 'replace', path: '/data/b', value: '2' })).toBe('accepted');
  },
};
