import { diagnoseDeployment, diagnosePods } from './diagnose';
import { DEFAULT_EVENT_THRESHOLDS, indexPodEvents, toPodEvent } from '../cluster/pod-events';
import { toPodFacts } from '../cluster/pods';
import { summarizeHookFailure } from './post-start-hook';

const T0 = Date.parse('2030-01-01T00:00:00Z');
const at = (seconds) => new Date(T0 + seconds * 1000).toISOString();

const event = (reason, message, { second = 0, container, ...fields } = {}) =>
  toPodEvent({
    metadata: { creationTimestamp: at(second) },
    involvedObject: { uid: 'u', fieldPath: container && `spec.containers{${container}}` },
    ...{ reason, message, firstTimestamp: null, lastTimestamp: null, eventTime: at(second), ...fields },
  });

const claim = (phase = 'Bound', { holders = [], accessModes = ['ReadWriteOnce'] } = {}) => ({
  volume: 'data',
  name: 'shared',
  claim: { spec: { volumeName: 'pvc-1234', accessModes }, status: { phase } },
  holders,
});
const missingClaim = { volume: 'data', name: 'shared', holders: [] };
const inState = (state) => ({ containerStatuses: [{ name: 'c', state }] });
const creating = inState({ waiting: { reason: 'ContainerCreating' } });

function diagnose({
  events = [],
  claims = [],
  status = {},
  spec = {},
  metadata = {},
  second = 0,
  ...policy
}) {
  const pod = { ...toPodFacts({ metadata, spec, status }), metadata };
  return diagnosePods([{ pod, events, claims }], {
    ...{ thresholds: DEFAULT_EVENT_THRESHOLDS, ignored: [], schedulingGraceMs: 30_000 },
    ...{ now: T0 + second * 1000, ...policy },
  });
}

describe('container states', () => {
  test.each([
    ['CrashLoopBackOff', 'BadRequest'],
    ['ImagePullBackOff', 'BadRequest'],
    ['CreateContainerError', 'InfrastructureFailure'],
    ['RunContainerError', 'InfrastructureFailure'],
  ])('%s is fatal, as a %s, unless ignored', (reason, blame) => {
    const status = inState({ waiting: { reason } });
    expect(diagnose({ status })).toEqual({
      verdict: 'fatal',
      cause: `Container c has state ${reason}`,
      reason: blame,
    });
    expect(diagnose({ status, ignored: [reason] })).toBeUndefined();
  });

  test('init containers and terminated states count too', () => {
    const status = {
      initContainerStatuses: [{ name: 'i', state: { terminated: { reason: 'RunContainerError' } } }],
    };
    expect(diagnose({ status }).cause).toBe('Init Container i has state RunContainerError');
  });

  test('a first crash or failed pull may yet pass', () => {
    expect(diagnose({ status: inState({ terminated: { reason: 'Error' } }) })).toBeUndefined();
    expect(diagnose({ status: inState({ waiting: { reason: 'ErrImagePull' } }) })).toBeUndefined();
  });

  test('a pod that is being deleted does not count', () => {
    const status = inState({ waiting: { reason: 'CrashLoopBackOff' } });
    const events = [event('FailedCreate', 'no')];
    expect(diagnose({ status, events, metadata: { deletionTimestamp: at(0) } })).toBeUndefined();
  });
});

test.each(['FailedCreate', 'ProgressDeadlineExceeded'])('Deployment condition %s is fatal', (reason) => {
  const status = { conditions: [{ reason: 'MinimumReplicasUnavailable' }, { reason, message: 'quota' }] };
  expect(diagnoseDeployment({ status }).cause).toBe(
    `Detected unrecoverable deployment condition: ${reason} quota`,
  );
});

describe('counts', () => {
  test.each([
    [{}, 1],
    [{ count: 0 }, 1],
    [{ count: 4 }, 4],
    [{ count: 4, series: { count: 7 } }, 7],
  ])('%j counts as %i', (fields, count) => expect(event('X', '', fields).count).toBe(count));

  test('thresholds can be raised and added', () => {
    const thresholds = { FailedCreate: 2, FailedCreatePodSandBox: 1 };
    expect(diagnose({ thresholds, events: [event('FailedCreate', 'no')] })).toBeUndefined();
    expect(diagnose({ thresholds, events: [event('FailedCreatePodSandBox', 'cni')] }).verdict).toBe('fatal');
    expect(diagnose({ events: [event('constructor', '')] })).toBeUndefined();
  });

  test('the server is asked to leave out common Events, unless a threshold needs them', () => {
    const selector = (thresholds) => indexPodEvents(thresholds).view.query.fieldSelector.split(',');
    expect(selector({})).toEqual(expect.arrayContaining(['involvedObject.kind=Pod', 'reason!=Unhealthy']));
    expect(selector({ Unhealthy: 9 })).not.toContain('reason!=Unhealthy');
  });
});

describe('scheduling', () => {
  const refusal = (message, fields) =>
    event('FailedScheduling', `0/3 nodes are available: ${message}`, fields);
  const unbound = refusal('pod has unbound immediate PersistentVolumeClaims. not found');
  const notFound = refusal('persistentvolumeclaim "shared" not found. not found');
  const full = refusal('3 Insufficient memory.');

  test('a claim that does not exist fails at once', () => {
    expect(diagnose({ events: [notFound], claims: [missingClaim] })).toEqual({
      verdict: 'fatal',
      reason: 'InfrastructureFailure',
      cause: `Detected unrecoverable event FailedScheduling: ${notFound.message}`,
    });
  });

  test('a claim that the scheduler had not seen yet does not', () => {
    expect(diagnose({ events: [notFound], claims: [claim()] }).verdict).toBe('wait');
  });

  test('an unbound claim is waited for, and is overcome once bound', () => {
    expect(diagnose({ events: [unbound], claims: [claim('Pending')], second: 200 })).toEqual({
      verdict: 'wait',
      waitingFor: 'claim shared to be bound',
    });
    expect(diagnose({ events: [unbound], claims: [claim()] }).waitingFor).toBe('the pod to be scheduled');
    expect(diagnose({ events: [unbound], claims: [claim('Lost')] }).verdict).toBe('fatal');
    expect(diagnose({ events: [unbound], claims: [missingClaim] }).verdict).toBe('fatal');
  });

  test('a pending claim excuses no other message', () => {
    const events = [refusal("3 node(s) didn't match Pod's node affinity/selector.")];
    expect(diagnose({ events, claims: [claim('Pending')] }).verdict).toBe('fatal');
  });

  test('a ReadWriteOncePod claim is queued for', () => {
    const events = [
      refusal('node has pod using PersistentVolumeClaim with the same name and ReadWriteOncePod access mode'),
    ];
    const claims = [claim('Bound', { accessModes: ['ReadWriteOncePod'], holders: ['first'] })];
    expect(diagnose({ events, claims }).waitingFor).toBe('claim shared, which is in use by workspace first');
  });

  test.each([
    full,
    refusal('3 node(s) had untolerated taint {gpu: true}.'),
    event('FailedScheduling', 'no nodes available to schedule pods'),
  ])('"$message" gets the grace period', (shortage) => {
    expect(diagnose({ events: [shortage], second: 29 })).toMatchObject({
      verdict: 'wait',
      until: T0 + 30_000,
    });
    expect(diagnose({ events: [shortage], second: 30 }).verdict).toBe('fatal');
  });

  test('the grace period runs from the first shortage, not from an earlier wait or a later wording', () => {
    const events = [
      unbound,
      refusal('3 Insufficient cpu.', { second: 60 }),
      refusal('2 Insufficient cpu.', { second: 80 }),
    ];
    expect(diagnose({ events, claims: [claim()], second: 85 }).until).toBe(T0 + 90_000);
  });

  test.each(['TriggeredScaleUp', 'Nominated'])('%s extends it', (reason) => {
    expect(diagnose({ events: [full, event(reason, '')], second: 250 })).toEqual({
      verdict: 'wait',
      waitingFor: `the autoscaler to add a node: ${full.message}`,
    });
  });

  test("the autoscaler's latest answer counts", () => {
    const answers = (first, second) => [
      full,
      event(second, '', { second: 2 }),
      event(first, '', { second: 1 }),
    ];
    expect(diagnose({ events: answers('TriggeredScaleUp', 'NotTriggerScaleUp'), second: 3 }).verdict).toBe(
      'fatal',
    );
    expect(diagnose({ events: answers('NotTriggerScaleUp', 'TriggeredScaleUp'), second: 3 }).verdict).toBe(
      'wait',
    );
  });

  test('it is overcome once the pod has a node', () => {
    expect(diagnose({ events: [notFound], claims: [missingClaim], spec: { nodeName: 'n' } })).toBeUndefined();
  });
});

describe('mounts', () => {
  const noSecret = 'MountVolume.SetUp failed for volume "v" : secret "nope" not found';

  test('a missing Secret fails at the third Event', () => {
    const after = (count) =>
      diagnose({ status: creating, claims: [claim()], events: [event('FailedMount', noSecret, { count })] });
    expect(after(2).waitingFor).toBe(`a volume to be mounted: ${noSecret}`);
    expect(after(3).cause).toBe(`Detected unrecoverable event FailedMount 3 times: ${noSecret}`);
  });

  test.each([
    ['FailedAttachVolume', 'Multi-Attach error for volume "pvc-1234" Volume is already used by pod(s) other'],
    ['FailedMount', 'MountVolume.MountDevice failed for volume "pvc-1234" : rpc error'],
    [
      'FailedMount',
      'Unable to attach or mount volumes: unmounted volumes=[token data], unattached volumes=[]: timed out',
    ],
  ])('%s of a claim that exists waits: %s', (reason, message) => {
    const events = [event(reason, message, { count: 9 })];
    expect(diagnose({ events, claims: [claim()] }).waitingFor).toBe(`claim shared to be mounted: ${message}`);
    expect(diagnose({ events, claims: [claim('Bound', { holders: ['first'] })] }).waitingFor).toBe(
      'claim shared, which is in use by workspace first',
    );
  });

  test('a claim that has gone is not waited for, and one that is waited for hides no missing Secret', () => {
    const stuck = event('FailedMount', 'Unable to attach or mount volumes: unmounted volumes=[data]', {
      count: 3,
      second: 5,
    });
    expect(diagnose({ events: [stuck], claims: [missingClaim] }).verdict).toBe('fatal');
    const events = [stuck, event('FailedMount', noSecret, { count: 3 })];
    expect(diagnose({ events, claims: [claim()] }).cause).toContain('"nope"');
  });

  test.each([
    { ...creating, conditions: [{ type: 'PodReadyToStartContainers', status: 'True' }] },
    inState({ running: {} }),
  ])('it is overcome once the pod has got further', (status) => {
    expect(diagnose({ status, events: [event('FailedMount', noSecret, { count: 5 })] })).toBeUndefined();
  });

  test("OpenShift's serving certificate is waited for", () => {
    const message =
      'MountVolume.SetUp failed for volume "devworkspace-serving-cert-workspace1-service" : not found';
    expect(diagnose({ events: [event('FailedMount', message, { count: 5 })] }).verdict).toBe('wait');
  });
});

describe('postStart hooks', () => {
  const bare = event('FailedPostStartHook', 'PostStartHook failed', { container: 'c' });
  const hookError = inState({
    waiting: { reason: 'PostStartHookError', message: "command 'sh' exited with 3: boom" },
  });

  test('the Event has no exit code, so the container state is awaited, briefly', () => {
    expect(diagnose({ events: [bare], status: creating })).toMatchObject({
      verdict: 'wait',
      until: T0 + 15_000,
    });
    expect(diagnose({ events: [bare], status: hookError }).cause).toBe(
      'Container c has state [postStart hook] Commands failed (Kubelet reported exit code 3)',
    );
    expect(diagnose({ events: [bare], status: creating, second: 15 }).cause).toMatch(
      /^Detected unrecoverable event FailedPostStartHook: \[postStart hook\] failed with an unknown error/,
    );
  });

  test('ignoring the Event ignores the state, and a container that runs has overcome it', () => {
    expect(diagnose({ events: [bare], status: hookError, ignored: ['FailedPostStartHook'] })).toBeUndefined();
    expect(diagnose({ events: [bare], status: inState({ running: {} }) })).toBeUndefined();
  });

  const timedOut =
    '[postStart hook] Commands terminated by SIGTERM (likely timed out after 5s). Exit code 143.';
  test.each([
    [`exited with 143: , message: "${timedOut}\\n"`, timedOut],
    ['exited with 143: ', '[postStart hook] Commands terminated by SIGTERM due to timeout'],
    ['exited with 137: ', '[postStart hook] Commands forcefully killed by SIGKILL due to timeout'],
    [
      `hook ([echo "${timedOut}"]) exited with 2: , message: ""`,
      '[postStart hook] Commands failed (Kubelet reported exit code 2)',
    ],
    [
      '[postStart hook] Commands failed with exit code 4.',
      '[postStart hook] Commands failed with exit code 4.',
    ],
  ])('summary of %s', (text, summary) => expect(summarizeHookFailure(text)).toBe(summary));
});
