import fc from 'fast-check';
import { seeded } from '../seeded.fixture';
import { systemClock } from '../time/clock';
import { WorkQueue } from './work-queue';

const DAY = 86_400_000;
const pass = (ms = 0) => jest.advanceTimersByTimeAsync(ms);
const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function setUp(workers, run = async (): Promise<object> => ({})) {
  const runs = [];
  const start = Date.now();
  const queue = new WorkQueue({
    workers,
    clock: systemClock,
    run: (key, slot) => {
      runs.push({ key, at: Date.now() - start });
      return run(key, slot);
    },
  });
  return { queue, runs, keys: () => runs.map(({ key }) => key) };
}

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

it('collapses duplicates, and runs a key that is added while it runs once more', async () => {
  const { queue, keys } = setUp(4, () => wait(10).then(() => ({})));
  for (let i = 0; i < 3; i++) queue.add('a');
  await pass(1);
  for (let i = 0; i < 3; i++) queue.add('a');
  await pass(100);
  expect(keys()).toEqual(['a', 'a']);
});

it('doubles the delay per key from 5 ms up to 1,000 s, and resets it on success', async () => {
  let retry = true;
  const { queue, runs } = setUp(1, async () => ({ retry }));
  queue.add('a');
  await pass(5_000_000);
  const gaps = runs.slice(1).map(({ at }, i) => at - runs[i].at);
  expect(gaps.slice(0, 3)).toEqual([5, 10, 20]);
  expect(gaps.at(-1)).toBe(1_000_000);

  retry = false;
  queue.add('a');
  await pass();
  retry = true;
  runs.length = 0;
  queue.add('a');
  await pass(5);
  expect(runs).toHaveLength(2);
});

it("requeues after longer than Node's timers reach", async () => {
  const { queue, runs } = setUp(1, async () => ({ afterMs: 60 * DAY }));
  queue.add('a');
  await pass(61 * DAY);
  expect(runs.map(({ at }) => at)).toEqual([0, 60 * DAY]);
});

it('lets an earlier change replace a timed requeue', async () => {
  const verdicts = [{ afterMs: 1000 }, {}];
  const { queue, runs } = setUp(1, async () => verdicts.shift());
  queue.add('a');
  await pass(10);
  queue.add('a');
  await pass(5000);
  expect(runs.map(({ at }) => at)).toEqual([0, 10]);
});

it('runs fresh changes before the initial list, and promotes a key that changes', async () => {
  const { queue, keys } = setUp(1);
  for (const key of ['old1', 'old2', 'old3']) queue.add(key, 'backlog');
  queue.add('new');
  queue.add('old3');
  await pass();
  expect(keys()).toEqual(['new', 'old3', 'old1', 'old2']);
});

it('runs every key of the initial list within a bound, despite constant new events', async () => {
  const { queue, keys } = setUp(1, async (key) => {
    if (key.startsWith('new') && keys().length < 100) queue.add(`new${keys().length}`);
    return {};
  });
  for (let i = 0; i < 10; i++) queue.add(`old${i}`, 'backlog');
  queue.add('new');
  await pass();
  expect(keys().indexOf('old9')).toBe(39);
});

it('goes on with what is under way before it starts anything new', async () => {
  const { queue, keys } = setUp(1);
  queue.add('old', 'backlog');
  for (const key of ['new', 'promoted']) queue.add(key);
  for (const key of ['started', 'promoted']) queue.add(key, 'underway');
  await pass();
  expect(keys()).toEqual(['started', 'promoted', 'new', 'old']);
});

it('starves no priority, though keys are under way for ever', async () => {
  const { queue, keys } = setUp(1, async (key) => {
    if (key !== 'old' && keys().length < 100) queue.add(key, key === 'busy' ? 'underway' : 'fresh');
    return {};
  });
  queue.add('old', 'backlog');
  queue.add('new');
  queue.add('busy', 'underway');
  await pass();
  expect([keys().indexOf('new'), keys().indexOf('old')]).toEqual([7, 31]);
});

it('serves other keys while a run has lent its worker', async () => {
  const { queue, runs } = setUp(1, async (key, slot) => {
    if (key === 'slow') await slot.lend(wait(1000));
    return {};
  });
  for (const key of ['slow', 'quick']) queue.add(key);
  await pass(1);
  queue.add('slow');
  await pass(2000);
  expect(runs.map(({ key, at }) => [key, at >= 1000])).toEqual([
    ['slow', false],
    ['quick', false],
    ['slow', true],
  ]);
  expect(queue.activeWorkers).toBe(0);
});

it('frees the event loop between runs that do no I/O', async () => {
  let time = 0;
  let runs = 0;
  const clock = { ...systemClock, monotonic: () => time };
  const queue = new WorkQueue({ workers: 2, clock, run: async () => ((time += 1), runs++, {}) });
  for (let i = 0; i < 1000; i++) queue.add(`key${i}`);
  const runsBeforeTimer = wait(0).then(() => runs);
  await pass(1000);
  expect(await runsBeforeTimer).toBeLessThan(30);
  expect(runs).toBe(1000);
});

it('forgets the plans of runs that were under way when it was cleared', async () => {
  const { queue, runs } = setUp(1, () => wait(10).then(() => ({ retry: true })));
  queue.add('a');
  await pass(1);
  queue.clear();
  await pass(1000);
  expect([runs.length, jest.getTimerCount()]).toEqual([1, 0]);
});

it('never runs a key twice at once, exceeds its workers or loses an add', async () => {
  const step = fc.record({
    key: fc.constantFrom('a', 'b', 'c', 'd'),
    priority: fc.constantFrom('underway', 'fresh', 'backlog'),
    gap: fc.nat(8),
  });
  const behaviour = fc.record({
    takes: fc.nat(12),
    lends: fc.boolean(),
    verdict: fc.constantFrom({}, { retry: true }, { afterMs: 7 }),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 1, max: 3 }),
      fc.array(step, { maxLength: 20 }),
      fc.array(behaviour),
      async (workers, steps, behaviours) => {
        const [running, owed, violations] = [new Set(), new Set(), []];
        let working = 0;
        const work = async (ms) => {
          if (++working > workers) violations.push('too many workers');
          await wait(ms);
          working--;
        };
        const { queue } = setUp(workers, async (key, slot) => {
          const { takes, lends, verdict } = behaviours.pop() ?? { takes: 1, verdict: {} };
          if (running.has(key)) violations.push(`${key} runs twice`);
          running.add(key);
          owed.delete(key);
          if (lends) await slot.lend(wait(takes));
          await work(takes);
          running.delete(key);
          if (verdict.retry || verdict.afterMs) owed.add(key);
          return verdict;
        });
        for (const { key, priority, gap } of steps) {
          owed.add(key);
          queue.add(key, priority);
          await pass(gap);
        }
        await jest.runAllTimersAsync();
        expect({ violations, owed: [...owed], busy: queue.activeWorkers }).toEqual({
          violations: [],
          owed: [],
          busy: 0,
        });
      },
    ),
    seeded(100),
  );
});
