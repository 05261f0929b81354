// Objects that have as little in common as real ones can: no two share a name, an image, a variable or a shape.
const { defineKind, Type } = require('@evenkeel/runtime');
const { namespaceName, nodeName } = require('../pods/template');
const { Dice } = require('../../support/dice');

const POD_LIST_KEYS = ['uid', 'mountPath', 'containerPort', 'name', 'type', 'ip'];

/** What the server would record for a writer of this value. A list with none of `listKeys` is one field. */
function fieldsOf(value, listKeys) {
  if (typeof value !== 'object') return {};
  if (!Array.isArray(value)) {
    const present = Object.entries(value).filter(([, part]) => part !== undefined);
    return Object.fromEntries(present.map(([name, part]) => [`f:${name}`, fieldsOf(part, listKeys)]).sort());
  }
  const key = listKeys.find((name) => value[0][name] !== undefined);
  const step = (item) => `k:${JSON.stringify({ [key]: item[key] })}`;
  return key
    ? Object.fromEntries(value.map((item) => [step(item), { '.': {}, ...fieldsOf(item, listKeys) }]).sort())
    : {};
}

function stored(dice, { apiVersion, kind }, index, [author, reporter], { identity, metadata, spec, status }) {
  const time = dice.time();
  const entry = (manager, fields, subresource) => ({
    ...{ manager, operation: 'Update', apiVersion, time, subresource },
    ...{ fieldsType: 'FieldsV1', fieldsV1: fieldsOf(fields, kind === 'Pod' ? POD_LIST_KEYS : []) },
  });
  const { containerStatuses, ...reported } = status;
  const managedFields = [
    entry(author, { metadata, spec }),
    entry(reporter, { status: { ...reported, containerStatuses: containerStatuses && '' } }, 'status'),
  ];
  return {
    ...{ apiVersion, kind, spec, status },
    metadata: {
      ...metadata,
      ...identity,
      uid: dice.uid(),
      generation: 1,
      creationTimestamp: time,
      managedFields,
    },
  };
}

const COMMON_KEYS = ['app', 'tier', 'team', 'version', 'app.kubernetes.io/name', 'app.kubernetes.io/part-of'];

/** Half of the keys are well known, and half are nobody else's. */
function textMap(dice, most, value) {
  const key = () => dice.maybe(50, () => dice.oneOf(...COMMON_KEYS)) ?? `${dice.word()}.test/${dice.word()}`;
  return Object.fromEntries(dice.some(1, most, () => [key(), value()]));
}

const marks = (dice) => ({
  labels: textMap(dice, 6, () => dice.word()),
  annotations: dice.maybe(70, () => textMap(dice, 3, () => dice.oneOf(dice.words(6, ' '), dice.hex(64)))),
});

const image = (dice) =>
  `${dice.word()}.test/${dice.words(2, '/')}:${dice.between(0, 9)}.${dice.between(0, 40)}`;

function variable(dice) {
  const name = dice.words(3, '_').toUpperCase();
  const reference = () => ({ name: dice.word(), key: dice.word() });
  const source = () => ({ [dice.oneOf('secretKeyRef', 'configMapKeyRef')]: reference() });
  return dice.maybe(20, () => ({ name, valueFrom: source() })) ?? { name, value: dice.words(4, '-') };
}

function resources(dice) {
  const amounts = () => ({ cpu: `${dice.between(1, 99) * 10}m`, memory: `${dice.between(1, 63) * 16}Mi` });
  return { requests: dice.maybe(80, amounts), limits: dice.maybe(50, amounts) };
}

function container(dice, volumes = []) {
  const port = () => dice.between(1024, 9999);
  const probe = () => ({
    ...dice.oneOf({ httpGet: { path: `/${dice.word()}`, port: port() } }, { tcpSocket: { port: port() } }),
    periodSeconds: dice.between(5, 30),
  });
  const mount = ({ name }) => ({
    name,
    mountPath: `/${dice.words(3, '/')}`,
    readOnly: dice.maybe(50, () => true),
  });
  return {
    name: dice.word(),
    image: image(dice),
    args: dice.maybe(40, () => dice.some(1, 4, () => `--${dice.word()}=${dice.word()}`)),
    ports: dice.some(0, 2, () => ({ name: dice.word(), containerPort: port() })),
    env: dice.some(0, 12, () => variable(dice)),
    resources: resources(dice),
    volumeMounts: volumes.length > 0 ? volumes.map(mount) : undefined,
    livenessProbe: dice.maybe(50, probe),
    readinessProbe: dice.maybe(60, probe),
    securityContext: dice.maybe(40, () => ({ runAsUser: port(), allowPrivilegeEscalation: false })),
  };
}

function conditions(dice, types, more = () => ({})) {
  return types.map((type) => ({ type, status: 'True', lastTransitionTime: dice.time(), ...more() }));
}

function variedPod(index) {
  const dice = new Dice(`pod ${index}`);
  const volumes = dice.some(0, 3, () => ({
    name: dice.word(),
    ...dice.oneOf(
      { emptyDir: {} },
      { secret: { secretName: dice.word() } },
      { configMap: { name: dice.word() } },
      { persistentVolumeClaim: { claimName: dice.word() } },
    ),
  }));
  const containers = dice.some(1, dice.oneOf(1, 2, 3), () => container(dice, volumes));
  const [apiVersion, kind] = dice.oneOf(
    ['apps/v1', 'ReplicaSet'],
    ['apps/v1', 'StatefulSet'],
    ['batch/v1', 'Job'],
  );
  const owner = { apiVersion, kind, name: dice.words(2, '-'), uid: dice.uid(), controller: true };
  const [hostIP, podIP] = [dice.address(), dice.address()];
  return stored(dice, { apiVersion: 'v1', kind: 'Pod' }, index, ['kube-controller-manager', 'kubelet'], {
    identity: { name: `${dice.words(2, '-')}-${index}`, namespace: namespaceName(index) },
    metadata: { ...marks(dice), ownerReferences: dice.maybe(90, () => [owner]) },
    spec: {
      ...{ volumes, containers, nodeName: nodeName(index), serviceAccountName: dice.word() },
      initContainers: dice.maybe(20, () => [container(dice)]),
      nodeSelector: dice.maybe(30, () => textMap(dice, 2, () => dice.word())),
      tolerations: dice.some(0, 3, () => ({
        key: dice.words(2, '/'),
        operator: 'Exists',
        effect: 'NoSchedule',
      })),
    },
    status: {
      ...{ phase: 'Running', hostIP, hostIPs: [{ ip: hostIP }], podIP, podIPs: [{ ip: podIP }] },
      conditions: conditions(dice, ['Initialized', 'Ready', 'ContainersReady', 'PodScheduled']),
      startTime: dice.time(),
      containerStatuses: containers.map(({ name, image: used }) => ({
        ...{ name, ready: true, started: true, restartCount: dice.oneOf(0, 0, 0, 1, 7), image: used },
        state: { running: { startedAt: dice.time() } },
        imageID: `${used.split(':')[0]}@sha256:${dice.hex(64)}`,
        containerID: `containerd://${dice.hex(64)}`,
      })),
    },
  });
}

const anything = () => Type.Record(Type.String(), Type.Unknown());

const Application = defineKind({
  ...{ group: 'bench.example.test', version: 'v1', kind: 'Application' },
  schema: Type.Object({ spec: anything(), status: Type.Optional(anything()) }),
});

/** A custom resource of about 3 KB. So many `siblings` in a row come from one template. */
function application(index, siblings) {
  const family = Math.floor(index / siblings);
  const [dice, own] = [new Dice(`template ${family}`), new Dice(`application ${index}`)];
  const route = () => ({
    host: `${dice.words(2, '.')}.test`,
    path: `/${dice.word()}`,
    tls: dice.oneOf(true, false),
  });
  const component = (name) => ({
    ...{ name, image: image(dice), replicas: dice.between(1, 5), resources: resources(dice) },
    env: dice.some(4, 10, () => variable(dice)),
    routes: dice.some(0, 2, route),
  });
  const components = ['web', 'worker', 'scheduler'].map(component);
  const because = () => ({ reason: 'AsExpected', message: dice.words(5, ' '), observedGeneration: 1 });
  return stored(own, Application, index, ['kubectl-create', 'application-controller'], {
    identity: { name: `${dice.words(2, '-')}-${index}`, namespace: namespaceName(family) },
    metadata: marks(dice),
    spec: {
      nodeName: nodeName(index),
      source: { repository: image(dice), revision: dice.hex(40) },
      components,
    },
    status: {
      phase: 'Ready',
      conditions: conditions(own, ['Built', 'Deployed', 'Routed', 'Ready'], because),
      components: components.map(({ name, replicas }) => ({
        name,
        readyReplicas: replicas,
        hash: dice.hex(16),
      })),
    },
  });
}

module.exports = { Application, application, variedPod };
