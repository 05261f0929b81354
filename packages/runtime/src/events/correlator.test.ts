import { Correlator } from './correlator';

const object = { metadata: { name: 'system:Node', uid: 'u' } };
const occurrence = (message, type = 'Warning') => ({
  component: 'test',
  object,
  type,
  reason: 'Why',
  message,
});

it('counts repeats in one series, under a name that an Event may have', () => {
  const correlator = new Correlator(() => 0.5);
  const first = correlator.observe(occurrence('same'), 1000);
  expect(correlator.observe(occurrence('same'), 2000)).toBe(first);
  expect(first).toMatchObject({
    count: 2,
    firstAt: 1000,
    lastAt: 2000,
    name: expect.stringMatching(/^system-node\.[0-9a-f]+$/),
  });
});

it('allows 25 per object and type, then one every five minutes', () => {
  const correlator = new Correlator(() => 0.5);
  const allowed = Array.from({ length: 40 }, () => correlator.observe(occurrence('same'), 0)).filter(Boolean);
  expect(allowed).toHaveLength(25);
  expect(correlator.observe(occurrence('same', 'Normal'), 0)).toBeDefined();
  expect(correlator.observe(occurrence('same'), 300_000).count).toBe(41);
  expect(correlator.observe(occurrence('same'), 300_001)).toBeUndefined();
});

it('merges the tenth different message for a reason, and those after it', () => {
  const correlator = new Correlator(() => 0.5);
  const series = Array.from({ length: 12 }, (_, i) => correlator.observe(occurrence(`message ${i}`), i));
  expect(new Set(series).size).toBe(10);
  expect(series.at(-1)).toMatchObject({
    count: 3,
    occurrence: { message: '(combined from similar events): message 11' },
  });
});

it('cuts a message at 1 kB, between characters', () => {
  const { message } = new Correlator(() => 0.5).observe(occurrence('😀'.repeat(300)), 0).occurrence;
  expect(message).toBe(`${'😀'.repeat(255)}…`);
});
