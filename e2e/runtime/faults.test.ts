import { setTimeout as delay } from 'node:timers/promises';
import { ConfigMap, defineController, defineView, Event, keyOf } from '@evenkeel/runtime';
import fc from 'fast-check';
import { systemClock } from '../../packages/runtime/src/time/clock';
import { eventually, leastPrivilege } from '../support';
import { type Fault, startFaultProxy } from './fault-proxy';
import { configMap, useCluster, Widget, widget } from './set-up';

// For a longer run: FAULT_SEEDS=1,2,3,4,5 FAULT_STEPS=2000
const SEEDS = (process.env.FAULT_SEEDS ?? '1').split(',').map(Number);
const STEPS = Number(process.env.FAULT_STEPS ?? 300);
const FAULTS: Fault[] = ['reset', 'black-hole', 'delay', 'truncate', 'lose-response', 410, 429, 500];

const test = useCluster();

function seededChoices(seed) {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 50_000 });
  let next = 0;
  return (options) => options[numbers[next++ % numbers.length] % options.length];
}

function countingClock() {
  const timers = new Set();
  const setTimer = (delayMs, callback) => {
    const cancel = systemClock.setTimer(delayMs, () => (timers.delete(cancel), callback()));
    timers.add(cancel);
    return () => (timers.delete(cancel), cancel());
  };
  return { timers, clock: { ...systemClock, setTimer } };
}

async function compactEtcd(revision) {
  const body = JSON.stringify({ revision, physical: true });
  const response = await fetch(`${test.cluster.etcdUrl}/v3/kv/compaction`, { method: 'POST', body });
  expect(response.status).toBe(200);
}

it.each(SEEDS)(
  'converges after faults, with sockets and timers back where they started (seed %i)',
  async (seed) => {
    const { client } = test.cluster;
    const namespace = await test.namespace();
    const [pick, pickForRequest] = [seededChoices(seed), seededChoices(-seed)];

    // Events bypass the server's watch cache, so theirs is the watch that a compaction expires.
    const inputs = defineView(ConfigMap, { labels: { role: 'input' } });
    const children = defineView(ConfigMap, { labels: { role: 'child' } });
    let cache;
    const controller = defineController({
      name: 'mirror',
      for: Widget,
      owns: [children],
      reads: [inputs, Event],
      finalizers: [
        {
          name: 'example.dev/child',
          cleanup: async ({ metadata: { name } }, { client }) =>
            void (await client.delete(ConfigMap, { namespace, name: `child-${name}` })),
        },
      ],
      tasks: [{ name: 'expose-cache', run: async (context) => void (cache = context.cache) }],
      async reconcile({ metadata: { name, uid }, spec }, { cache, client }) {
        const input = cache.get(inputs, { namespace, name })?.data.value ?? 'none';
        await client.apply(configMap(namespace, `child-${name}`, { value: spec.value }, { role: 'child' }));
        return { status: { uid, value: spec.value, input } };
      },
    });

    const account = { namespace: 'default', name: `faults-${seed}` };
    const proxy = await startFaultProxy(
      await leastPrivilege(test.cluster, [controller], { watchNamespaces: [namespace], account }),
    );
    const { timers, clock } = countingClock();
    const { manager, metric } = await test.start([controller], {
      kubeConfig: proxy.kubeConfig,
      watchNamespaces: [namespace],
      clock,
      timing: { requestTimeout: '2s', watchIdleTimeout: '3s' },
    });
    // One socket and one idle timer for each of the four watches, and the permission monitor's endless wait.
    const expectAtRest = () =>
      eventually(() => expect([proxy.watches.size, proxy.sockets.size, timers.size]).toEqual([4, 4, 5]), {
        intervalMs: 20,
      });
    await expectAtRest();

    const names = Array.from({ length: 12 }, (_, i) => `w${i}`);
    const event = (name, message) =>
      Event.manifest({ metadata: { namespace, name }, involvedObject: { namespace }, message });
    const changes = [
      (name, value) => client.apply(widget(namespace, name, { value })),
      (name, value) => client.apply(widget(namespace, name, { value })),
      (name, value) =>
        client.apply(configMap(namespace, name, { value }, { role: pick(['input', 'input', 'hidden']) })),
      (name, value) => client.apply(event(name, value)),
      (name) => client.delete(pick([Widget, ConfigMap, Event]), { namespace, name }),
      (name) => client.delete(ConfigMap, { namespace, name: `child-${name}` }),
    ];
    // The test's own connections break when the server restarts.
    const change = (apply) => eventually(apply);
    const injected = new Set();
    const inject = (fault) => (injected.add(fault), fault);
    const sometimes = ({ method }) => {
      const fault = pickForRequest([...FAULTS, ...Array(24)]);
      return fault && (fault !== 410 || method === 'GET') ? inject(fault) : undefined;
    };

    proxy.choose = sometimes;
    for (let step = 1; step <= STEPS; step++) {
      const [apply, name] = [pick(changes), pick(names)];
      await change(() => apply(name, `v${step}`));
      if (step % 10 === 0)
        pick([...proxy.watches, undefined])?.harm(inject(FAULTS[(step / 10) % FAULTS.length]));
      if (step === Math.floor(STEPS / 3)) await test.cluster.restartApiServer();
      if (step === Math.floor((2 * STEPS) / 3)) {
        proxy.choose = () => 'reset';
        for (const watch of proxy.watches) watch.harm('reset');
        await change(() => client.apply(event('missed', 'one')));
        await compactEtcd(
          (await change(() => client.apply(event('missed', 'two')))).metadata.resourceVersion,
        );
        proxy.choose = sometimes;
      }
      // Paces the churn, so that it overlaps the manager's recoveries.
      await delay(20);
    }
    proxy.choose = () => undefined;
    expect(injected).toEqual(new Set(FAULTS));

    await eventually(async () => {
      const live = (kind, labels?) => client.list(kind, { namespace, labels });
      const sorted = (objects) => objects.sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
      const [widgets, liveInputs, liveChildren] = [
        await live(Widget),
        await live(ConfigMap, 'role=input'),
        await live(ConfigMap, 'role=child'),
      ];
      expect([Widget, inputs, children, Event].map((source) => cache.list(source))).toEqual(
        [widgets, liveInputs, liveChildren, await live(Event)].map(sorted),
      );
      for (const { metadata, spec, status } of widgets) {
        const input = liveInputs.find((item) => item.metadata.name === metadata.name)?.data.value ?? 'none';
        expect([metadata.deletionTimestamp, status]).toEqual([
          undefined,
          { uid: metadata.uid, value: spec.value, input },
        ]);
      }
      expect(liveChildren.map(({ metadata, data }) => [metadata.name, data.value])).toEqual(
        widgets.map(({ metadata, spec }) => [`child-${metadata.name}`, spec.value]),
      );
    });
    expect(
      await metric('evenkeel_watch_restarts_total', { resource: 'events', reason: 'expired' }),
    ).toBeGreaterThan(0);
    await expectAtRest();

    await manager.stop();
    await eventually(() => expect([proxy.sockets.size, timers.size]).toEqual([0, 0]));
    await proxy.close();
  },
  240_000 + STEPS * 200,
);
