import type { Pod } from '@evenkeel/runtime';
import { Complaints } from './complaints';
import { obstaclesOf } from './obstacles';
import { podStatus } from './pod-status';

const pod = (spec: object, metadata = {}) =>
  ({
    metadata: { name: 'p', namespace: 'ns', uid: 'u', ...metadata },
    spec: { nodeName: 'n', containers: [{ name: 'c' }], ...spec },
  }) as Pod;
const mounting = (volume: object) =>
  pod({ volumes: [{ name: 'v', ...volume }], containers: [{ name: 'c', volumeMounts: [{ name: 'v' }] }] });
const withEnv = (valueFrom: object) => pod({ containers: [{ name: 'c', env: [{ name: 'X', valueFrom }] }] });
const messages = (subject: Pod) =>
  obstaclesOf(subject, (_kind, name) => (name === 'there' ? ['a'] : undefined)).map(({ message }) => message);

describe('obstacles', () => {
  test.each([
    [{ secret: { secretName: 'gone' } }, 'secret "gone" not found'],
    [{ configMap: { name: 'gone' } }, 'configmap "gone" not found'],
    [{ projected: { sources: [{ secret: { name: 'gone' } }] } }, 'secret "gone" not found'],
    [{ secret: { secretName: 'there', items: [{ key: 'b' }] } }, 'references non-existent secret key: b'],
    [
      { configMap: { name: 'there', items: [{ key: 'b' }] } },
      'configmap references non-existent config key: b',
    ],
  ])('the volume %j cannot be mounted', (volume, cause) => {
    expect(messages(mounting(volume))).toEqual([`MountVolume.SetUp failed for volume "v" : ${cause}`]);
  });

  test('what is present, optional or mounted by nobody is none', () => {
    expect(messages(mounting({ secret: { secretName: 'there', items: [{ key: 'a' }] } }))).toEqual([]);
    expect(messages(mounting({ configMap: { name: 'gone', optional: true } }))).toEqual([]);
    expect(messages(pod({ volumes: [{ name: 'v', secret: { secretName: 'gone' } }] }))).toEqual([]);
  });

  test('a variable needs its object and its key', () => {
    expect(messages(withEnv({ secretKeyRef: { name: 'gone', key: 'a' } }))).toEqual([
      'secret "gone" not found',
    ]);
    expect(messages(withEnv({ configMapKeyRef: { name: 'there', key: 'b' } }))).toEqual([
      "couldn't find key b in ConfigMap ns/there",
    ]);
  });
});

describe('pod status', () => {
  const initContainers = [{ name: 'first' }, { name: 'sidecar', restartPolicy: 'Always' }, { name: 'last' }];
  const states = ({ initContainerStatuses = [], containerStatuses = [] }: NonNullable<Pod['status']>) =>
    [...initContainerStatuses, ...containerStatuses].map(
      ({ state = {} }) => state.waiting?.reason ?? Object.keys(state)[0],
    );

  test('init containers finish, sidecars stay, and a later reconcile changes nothing', () => {
    const status = podStatus(pod({ initContainers }), [], 0);
    expect([status.phase, ...states(status)]).toEqual([
      'Running',
      'terminated',
      'running',
      'terminated',
      'running',
    ]);
    expect(podStatus({ ...pod({ initContainers }), status }, [], 60_000)).toEqual(status);
  });

  test('a stuck init container holds back those after it', () => {
    const status = podStatus(pod({ initContainers }), [{ container: 'sidecar', message: 'm' }], 0);
    expect(states(status)).toEqual([
      'terminated',
      'CreateContainerConfigError',
      'PodInitializing',
      'PodInitializing',
    ]);
    expect(status.conditions).toContainEqual(
      expect.objectContaining({ type: 'Initialized', status: 'False' }),
    );
  });

  test("a Job's pod succeeds, but not before its volumes are mounted", () => {
    const job = pod({}, { ownerReferences: [{ kind: 'Job', controller: true }] });
    expect(podStatus(job, [{ message: 'm' }], 0).phase).toBe('Pending');
    expect(podStatus(job, [], 0).phase).toBe('Succeeded');
  });
});

describe('complaints', () => {
  const obstacles = [{ message: 'm' }];

  test('one Event is counted at doubling intervals, however often the pod is reconciled', () => {
    const complaints = new Complaints();
    const times = Array.from({ length: 320 }, (_, index) => index * 100);
    const events = times.flatMap((now) => complaints.due(pod({}), obstacles, now).events);
    expect(events.map(({ count }) => count)).toEqual([1, 2, 3, 4, 5, 6, 7]);
    expect(new Set(events.map(({ metadata }) => metadata.name)).size).toBe(1);
  });

  test('a new pod of the same name starts from 1, in an Event of its own', () => {
    const complaints = new Complaints();
    const [earlier] = complaints.due(pod({}), obstacles, 0).events;
    const [later] = complaints.due(pod({}, { uid: 'other' }), obstacles, 1).events;
    expect(later.count).toBe(1);
    expect(later.metadata.name).not.toBe(earlier.metadata.name);
  });
});
