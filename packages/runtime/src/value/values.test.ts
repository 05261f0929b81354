import fc from 'fast-check';
import { seeded } from '../seeded.fixture';
import { findCondition, isConditionTrue, setCondition, withCondition } from './condition';
import { formatDuration, parseDuration } from './duration';
import { Quantity } from './quantity';
import { formatMicroTime, formatTime } from './timestamp';

describe('Quantity', () => {
  const q = Quantity.parse;

  it.each([
    ['1.5', '1500m'],
    ['1.5Gi', '1536Mi'],
    ['1024Mi', '1Gi'],
    ['1000M', '1G'],
    ['0.5Ki', '512'],
    ['1e3', '1e3'],
    ['12E2', '1200'],
    ['1E', '1E'],
    ['.5', '500m'],
    ['-0', '0'],
    ['0.1n', '1n'],
    ['9007199254740993', '9007199254740993'],
  ])('writes %s as %s', (text, canonical) => {
    expect(q(text).toString()).toBe(canonical);
  });

  it.each([
    ['1Gi', '512Mi', '1536Mi'],
    ['1000Mi', '1.5G', '2548576000'],
    ['1500m', '0.5', '2'],
    ['0', '1Gi', '1Gi'],
  ])('adds %s and %s to %s', (a, b, sum) => {
    expect(q(a).add(q(b)).toString()).toBe(sum);
  });

  it.each(['', 'Gi', '1 Gi', '1GB', '1gi', '1K', '1.2.3', '1e999999999', '9'.repeat(500)])(
    'refuses %j',
    (text) => {
      expect(() => q(text)).toThrow(/invalid quantity/);
    },
  );

  it('tells apart values that are the same float', () => {
    expect(q('9007199254740993').compare(q('9007199254740992'))).toBe(1);
  });

  const quantity = fc
    .tuple(
      fc.integer({ min: -99_999, max: 99_999 }),
      fc.nat(999),
      fc.constantFrom('', 'm', 'u', 'k', 'G', 'Ki', 'Gi', 'e4', 'e-3'),
    )
    .map(([whole, fraction, suffix]) => q(`${whole}.${fraction}${suffix}`));

  it('keeps its value through its canonical text', () => {
    fc.assert(
      fc.property(quantity, (a) => q(a.toString()).compare(a) === 0),
      seeded(),
    );
  });

  it('adds in any order, and keeps order under addition', () => {
    fc.assert(
      fc.property(quantity, quantity, quantity, (a, b, c) => {
        expect(a.add(b).compare(b.add(a))).toBe(0);
        expect(a.add(c).compare(b.add(c))).toBe(a.compare(b));
      }),
      seeded(),
    );
  });
});

describe('durations', () => {
  it.each([
    ['1h30m', 5_400_000],
    ['1.5s', 1500],
    ['250ms', 250],
    ['-2m', -120_000],
    ['0', 0],
    [42, 42],
  ])('reads %j', (text, milliseconds) => {
    expect(parseDuration(text)).toBe(milliseconds);
  });

  it.each(['', '5', '5 m', '1d', 'm', '1h x', NaN])('refuses %j', (text) => {
    expect(() => parseDuration(text)).toThrow(/invalid duration/);
  });

  it('reads back what it formats', () => {
    fc.assert(
      fc.property(fc.integer(), (ms) => parseDuration(formatDuration(ms)) === ms),
      seeded(),
    );
  });
});

describe('timestamps', () => {
  it('gives Time whole seconds and MicroTime six fractional digits', () => {
    expect([formatTime(1500), formatMicroTime(1500)]).toEqual([
      '1970-01-01T00:00:01Z',
      '1970-01-01T00:00:01.500000Z',
    ]);
  });
});

describe('conditions', () => {
  const waiting = withCondition([], { type: 'Ready', status: 'False', reason: 'A' }, 0);

  it("marks a condition with its object's generation, and keeps the time of the transition", () => {
    const object = { metadata: { generation: 4 }, status: { conditions: waiting } };
    expect(setCondition(object, { type: 'Ready', status: 'False' }, 5000)).toEqual([
      { type: 'Ready', status: 'False', observedGeneration: 4, lastTransitionTime: '1970-01-01T00:00:00Z' },
    ]);
  });

  it('moves the transition time only with the status', () => {
    expect(withCondition(waiting, { type: 'Ready', status: 'False', reason: 'B' }, 5000)).toEqual([
      { type: 'Ready', status: 'False', reason: 'B', lastTransitionTime: '1970-01-01T00:00:00Z' },
    ]);
    expect(withCondition(waiting, { type: 'Ready', status: 'True' }, 5000)[0].lastTransitionTime).toBe(
      '1970-01-01T00:00:05Z',
    );
  });

  it('finds by type', () => {
    const object = { status: { conditions: withCondition(waiting, { type: 'Synced', status: 'True' }, 0) } };
    expect(findCondition(object, 'Ready').reason).toBe('A');
    expect(['Ready', 'Synced', 'Other'].map((type) => isConditionTrue(object, type))).toEqual([
      false,
      true,
      false,
    ]);
  });
});
