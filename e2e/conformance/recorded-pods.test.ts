import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Label } from '@evenkeel/devworkspace-api';
import { createWorld, namespace, workspace } from '../../packages/workspace-controller/src/world.fixture';

// A healthy pod and five broken ones, with their Events, as a real kubelet and scheduler reported them.

const read = (name: string) =>
  JSON.parse(readFileSync(join(process.env.CONFORMANCE_DATA ?? '', 'recorded', name), 'utf8'));
const [pods, events] = [read('pods.json'), read('pod-events.json')];

/** Pod `noimage` was caught between two back-offs, in the state `ErrImagePull`, which may yet pass. */
const CAUSES = {
  badhook: 'Container c has state [postStart hook] Commands failed (Kubelet reported exit code 3)',
  badmount:
    'Detected unrecoverable event FailedMount 7 times: MountVolume.SetUp failed for volume "v" : secret "nope" not found',
  badpvc:
    'Detected unrecoverable event FailedScheduling: 0/1 nodes are available: persistentvolumeclaim "fake" not found. not found',
  crash: 'Container c has state CrashLoopBackOff',
};

test.each(pods)('pod $metadata.name', async (pod) => {
  const world = createWorld();
  await world.add(workspace('app'));
  const { name, uid } = pod.metadata;
  world.cluster.seed({ ...pod, metadata: { name, uid, namespace, labels: { [Label.id]: world.id('app') } } });
  for (const event of events)
    world.cluster.seed({ ...event, metadata: { name: event.metadata.name, namespace } });
  await world.cluster.settle();
  expect(world.status('app').message).toBe(
    CAUSES[name]
      ? `Error creating DevWorkspace deployment: ${CAUSES[name]}`
      : 'Waiting for workspace deployment',
  );
});
