import { ConfigMap, defineView, Deployment, Event, ReplicaSet, TerminalError } from '@evenkeel/runtime';
import { eventually } from '../support';
import { runOverWidget, workload } from './one-widget';
import { configMap, useCluster, Widget } from './set-up';

const test = useCluster({ controllerManager: true });

async function running(define) {
  const namespace = await test.namespace();
  const run = await runOverWidget(test, namespace, ...[define(namespace)].flat());
  const warnings = async () =>
    (
      await test.cluster.client.list(Event, {
        namespace,
        fields: { 'involvedObject.kind': 'Widget', type: 'Warning' },
      })
    ).map(({ reason, message }) => `${reason}: ${message}`);
  const warns = (...parts) =>
    eventually(async () =>
      expect((await warnings()).filter((text) => parts.every((part) => text.includes(part)))).not.toEqual([]),
    );
  return { ...run, namespace, warnings, warns, held: () => run.metric('evenkeel_write_fights_total') };
}

const applying =
  (manifestOf) =>
  async (parent, { client }) =>
    void (await client.apply(manifestOf(parent)));

describe('a loop is slowed and named', () => {
  it('when two controllers fight', async () => {
    const fighter = (namespace, name) => ({
      name,
      writes: [ConfigMap],
      reconcile: applying(() => configMap(namespace, 'contested', { winner: name })),
    });
    const run = await running((namespace) => [fighter(namespace, 'one'), fighter(namespace, 'two')]);
    await run.warns(
      'ReconcileLoop',
      'contested keeps being rewritten at data.winner',
      'other field managers: "',
    );
    expect(run.writes().length).toBeLessThan(60);
    expect(run.logs).toContainEqual(
      expect.objectContaining({ level: 'warn', message: expect.stringContaining('data.winner') }),
    );
    await run.manager.stop();
  });

  it.each([
    ['template', 'at spec.template.metadata.annotations.at'],
    ['name', 'one Deployment after another'],
  ])('when the time is in the %s of a Deployment', async (place, message) => {
    const run = await running((namespace) => ({
      owns: [Deployment],
      reads: [ReplicaSet],
      async reconcile(_, { cache, client }) {
        cache.list(ReplicaSet, { namespace });
        const manifest = workload(Deployment, namespace);
        const at = String(performance.now());
        if (place === 'name') manifest.metadata.name = `web-${at}`;
        else manifest.spec.template.metadata.annotations = { at };
        await client.apply(manifest);
      },
    }));
    await run.warns('ReconcileLoop', message);
    await eventually(async () => expect(await run.held()).toBeGreaterThan(2));
    expect(run.writes().length).toBeLessThan(30);
    await run.manager.stop();
  });

  it('when a rival changes what a view of metadata does not show', async () => {
    const run = await running((namespace) => [
      {
        owns: [defineView(ConfigMap, { metadataOnly: true })],
        reconcile: applying(() => configMap(namespace, 'c', { by: 'us' })),
      },
      {
        name: 'rival',
        writes: [ConfigMap],
        reconcile: async (_, { client }) =>
          void (await client.modify(
            ConfigMap,
            { namespace, name: 'c' },
            (found) => found && { ...found, data: { by: 'rival' } },
          )),
      },
    ]);
    await run.warns('ReconcileLoop', 'field managers: "rival"');
    await run.manager.stop();
  });

  it("when two controllers answer each other's timestamps", async () => {
    const stamper = (name) => ({ name, reconcile: () => ({ status: { [name]: performance.now() } }) });
    const run = await running(() => [stamper('one'), stamper('two')]);
    await run.warns('ReconcileLoop', 'keeps being rewritten at status.');
    await run.manager.stop();
  });

  it('when it runs through two objects', async () => {
    const relay = (namespace, name, from, to) => ({
      name,
      writes: [ConfigMap],
      async reconcile(_, { cache, client }) {
        const count = Number(cache.get(ConfigMap, { namespace, name: from })?.data.count ?? 0);
        await client.apply(configMap(namespace, to, { count: String(count + 1) }));
      },
    });
    const run = await running((namespace) => [
      relay(namespace, 'one', 'a', 'b'),
      relay(namespace, 'two', 'b', 'a'),
    ]);
    await run.warns('ReconcileLoop', 'data.count', 'keep waking each other');
    await run.manager.stop();
  });

  it('when a deadline has passed', async () => {
    const run = await running(() => ({ reconcile: () => ({ requeueAfter: -5000 }) }));
    await run.warns('ReconcileLoop', '`requeueAfter` that is negative');
    expect(run.reconciles().length).toBeLessThan(20);
    await run.manager.stop();
  });
});

describe('a busy object is not slowed', () => {
  const STEPS = 40;
  const mirror = (namespace) => ({
    owns: [Deployment],
    reads: [ConfigMap],
    async reconcile({ spec }, { cache, client }) {
      const input = cache.get(ConfigMap, { namespace, name: 'input' })?.data.step;
      const step = String(input ?? spec.step ?? '');
      const web = await client.apply(workload(Deployment, namespace, { minReadySeconds: Number(step) }));
      return { status: { step, observed: web.status?.observedGeneration } };
    },
  });

  it.each([
    ['its spec', (client, { parent }, step) => client.patch(Widget, parent, { spec: { step } })],
    ['an input', (client, { namespace }, step) => client.apply(configMap(namespace, 'input', { step }))],
  ])('by changes to %s', async (_, change) => {
    const { client } = test.cluster;
    const run = await running(mirror);
    for (let step = 1; step <= STEPS; step++) {
      await change(client, run, String(step));
      // Every other change comes while the last is being answered.
      if (step % 2 === 1) continue;
      await eventually(
        async () => expect((await client.get(Widget, run.parent)).status?.step).toBe(String(step)),
        { intervalMs: 1 },
      );
    }
    expect([await run.held(), await run.warnings()]).toEqual([0, []]);
    await run.manager.stop();
  });

  it('by working in steps', async () => {
    const run = await running(() => ({
      reconcile: ({ status: { step = 0 } = {} }) =>
        step < 150 ? { status: { step: step + 1 }, requeueAfter: 0 } : undefined,
    }));
    await eventually(async () =>
      expect((await test.cluster.client.get(Widget, run.parent)).status?.step).toBe(150),
    );
    expect(await run.held()).toBe(0);
  });
});

describe('a Warning Event', () => {
  it.each([
    [
      'a terminal error',
      () => Promise.reject(new TerminalError('no such plan')),
      'ReconcileFailed',
      'no such plan',
    ],
    [
      'a failure that repeats',
      () => Promise.reject(new Error('the database is down')),
      'ReconcileFailing',
      'database is down',
    ],
    [
      'a bug, without the value that it quotes',
      () => JSON.parse('hunter2'),
      'ReconcileFailing',
      'threw a SyntaxError;',
    ],
    ['a misspelt key', () => ({ requeAfter: '1m' }), 'ReconcileFailed', 'unknown key "requeAfter"'],
  ])('tells of %s', async (_, reconcile, ...parts) => {
    const run = await running(() => ({ reconcile }));
    await run.warns(...parts);
    expect(await run.warnings()).toHaveLength(1);
    await run.manager.stop();
  });

  it('tells of a reconcile that ignores its signal, as do the log and a metric', async () => {
    let end;
    const run = await running(() => ({
      timeout: '50ms',
      reconcile: () => new Promise((resolve) => (end = resolve)),
    }));
    await run.warns('ReconcileTimedOut');
    expect(run.logs).toContainEqual(expect.objectContaining({ level: 'error', key: `${run.namespace}/a` }));
    expect(await run.metric('controller_runtime_reconcile_timeouts_total')).toBe(1);
    const stopped = run.manager.stop();
    end();
    await stopped;
  });

  it('says why the deletion of an object that has left the view will wait', async () => {
    const { client } = test.cluster;
    const run = await running(() => ({
      for: defineView(Widget, { labels: '!ignored' }),
      finalizers: [{ name: 'example.dev/cleanup', cleanup() {} }],
      reconcile() {},
    }));
    await run.rests();
    await client.patch(Widget, run.parent, { metadata: { labels: { ignored: '' } } });
    await run.warns('FinalizerStranded', 'example.dev/cleanup', '!ignored');
    expect((await client.get(Widget, run.parent)).metadata.finalizers).toEqual(['example.dev/cleanup']);
  });
});
