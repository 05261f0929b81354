import {
  Deployment,
  EvictionRefusedError,
  Pod,
  PodDisruptionBudget,
  ServiceAccount,
} from '@evenkeel/runtime';
import { Herd, Widget } from './kinds.fixture';
import { type Cases, refused, type World } from './world.fixture';

export const scaling: Cases = {
  async 'sets the replicas of a workload, and only when they differ'({ client, deployment, ref, owners }) {
    await client.create(deployment());
    expect(await client.getScale(Deployment, ref())).toMatchObject({
      kind: 'Scale',
      spec: { replicas: 1 },
      status: { replicas: 0, selector: 'app=a' },
    });
    await client.scale(Deployment, ref(), 7, { dryRun: true });
    await client.scale(Deployment, ref(), 2, { fieldManager: 'scaler' });
    expect((await owners(Deployment))['scaler Update scale']).toEqual({ 'f:spec': { 'f:replicas': {} } });
    const scaled = await client.scale(Deployment, ref(), 0);
    expect(scaled.spec).toEqual({});
    expect(await client.scale(Deployment, ref(), 0)).toEqual(scaled);
    expect(await client.get(Deployment, ref())).toMatchObject({
      metadata: { generation: 3 },
      spec: { replicas: 0 },
    });
  },

  async 'an apply contends for the replicas'({ client, deployment, ref, apply, owners }) {
    const manifest = deployment();
    await apply(Deployment, { ...manifest, spec: { ...manifest.spec, replicas: 2 } });
    const scale = {
      apiVersion: 'autoscaling/v1',
      kind: 'Scale',
      metadata: { name: 'a' },
      spec: { replicas: 3 },
    };
    await refused(apply(Deployment, scale, 'scaler', { subresource: 'scale' }), 409);
    await apply(Deployment, scale, 'scaler', { subresource: 'scale', force: true });
    expect((await owners(Deployment))['scaler Apply scale']).toEqual({ 'f:spec': { 'f:replicas': {} } });
    await apply(Deployment, manifest);
    expect((await client.get(Deployment, ref())).spec.replicas).toBe(3);
  },

  async 'follows the paths of a CRD, also where the replicas are unset'({ client, object, ref }) {
    await client.create(object(Herd, { spec: {} }));
    await refused(client.getScale(Herd, ref()), 500);
    await client.scale(Herd, ref(), 0);
    expect((await client.get(Herd, ref())).spec).toEqual({ size: 0 });
    await client.patch(Herd, ref(), { status: { replicas: 2, selector: 'a=b' } }, { subresource: 'status' });
    expect(await client.scale(Herd, ref(), 3)).toMatchObject({
      spec: { replicas: 3 },
      status: { replicas: 2, selector: 'a=b' },
    });
    await refused(client.scale(Herd, ref(), 11), 422);
  },

  async 'refuses a stale version, a bad number, an absent object and a kind without it'(world) {
    const { client, deployment, widget, ref } = world;
    const { resourceVersion } = (await client.create(deployment())).metadata;
    await client.scale(Deployment, ref(), 2);
    const patch = (body) => client.patch(Deployment, ref(), body, { subresource: 'scale' });
    await refused(patch({ metadata: { resourceVersion }, spec: { replicas: 3 } }), 409);
    await refused(patch({ metadata: { name: 'b' } }), 400);
    await refused(patch({ spec: { replicas: -1 } }), 422);
    await expect(client.scale(Deployment, ref(), NaN)).rejects.toThrow('must be a whole number');
    expect(await client.getScale(Deployment, ref('absent'))).toBeUndefined();
    await refused(client.scale(Deployment, ref('absent'), 1), 404, 'NotFound');
    await client.create(widget());
    await expect(client.scale(Widget, ref(), 1)).rejects.toThrow('has no scale subresource');
  },
};

async function guardedPods({ client, object }: World, ...names: string[]) {
  const labels = { app: 'a' };
  await client.create(object(ServiceAccount, {}, { name: 'default' }));
  const setStatus = (kind, ref, status) => client.patch(kind, ref, { status }, { subresource: 'status' });
  const pods = [];
  for (const name of names) {
    const pod = await client.create(
      object(Pod, { spec: { containers: [{ name: 'a', image: 'a' }] } }, { name, labels }),
    );
    const conditions = [{ type: 'Ready', status: name === 'unready' ? 'False' : 'True' }];
    pods.push(name === 'pending' ? pod : await setStatus(Pod, pod, { phase: 'Running', conditions }));
  }
  const addBudget = (name) =>
    client.create(
      object(PodDisruptionBudget, { spec: { minAvailable: 1, selector: { matchLabels: labels } } }, { name }),
    );
  const budget = await addBudget('guard');
  const healthy = { observedGeneration: 1, currentHealthy: 2, desiredHealthy: 1, expectedPods: 2 };
  const allow = (disruptionsAllowed) =>
    setStatus(PodDisruptionBudget, budget, { ...healthy, disruptionsAllowed });
  return { pods, allow, addBudget };
}

export const evicting: Cases = {
  async 'spends the budget, and is refused at once when that is stale or spent'(world) {
    const { client, gone } = world;
    const {
      pods: [one, two],
      allow,
    } = await guardedPods(world, 'one', 'two');
    await expect(client.evict(one)).rejects.toThrow(EvictionRefusedError);
    await allow(1);
    expect(await client.evict(two, { dryRun: true })).toBe(true);
    expect(await client.evict(one)).toBe(true);
    await gone(Pod, 'one');
    expect(await client.evict(one)).toBe(false);
    await expect(client.evict(two)).rejects.toMatchObject({
      name: 'EvictionRefusedError',
      message: expect.stringContaining('budget guard'),
    });
    expect(await client.get(Pod, two)).toBeDefined();
  },

  async 'lets pods go that serve nobody, but not a namesake, or one under two budgets'(world) {
    const { client } = world;
    const {
      pods: [pending, unready, ready],
      allow,
      addBudget,
    } = await guardedPods(world, 'pending', 'unready', 'ready');
    await allow(0);
    await refused(client.evict(pending, { uid: ready.metadata.uid }), 409);
    expect([await client.evict(pending), await client.evict(unready)]).toEqual([true, true]);
    await addBudget('second');
    await refused(client.evict(ready), 500);
  },
};
