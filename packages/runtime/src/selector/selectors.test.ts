import fc from 'fast-check';
import { seeded } from '../seeded.fixture';
import { formatFieldSelector, parseFieldSelector, satisfiesFields } from './fields';
import { formatLabelSelector, matchesLabels, parseLabelSelector } from './labels';

describe('label selectors', () => {
  it.each([
    ['', true],
    ['app=web', true],
    ['app == web, tier', true],
    ['app!=web', false],
    ['missing!=x', true],
    ['app in (db, web),!canary', true],
    ['app notin (db,web)', false],
    ['empty=', true],
    ['constructor', false],
  ])('%j gives %s', (selector, matches) => {
    expect(matchesLabels(selector, { app: 'web', tier: 'front', empty: '' })).toBe(matches);
  });

  it("refuses a value that would change the selector's meaning", () => {
    expect(() => parseLabelSelector({ owner: 'a,admin=true' })).toThrow(
      '"a,admin=true" is not a label value',
    );
  });

  it.each([
    [{ matchExpressions: [{ key: 'a', operator: 'Near', values: [] }] }, /operator "Near"/],
    [{ matchExpressions: [{ key: 'a', operator: 'In', values: [] }] }, /needs values/],
    [{ matchExpressions: [{ key: 'a', operator: 'Exists', values: ['x'] }] }, /takes no values/],
    [{ app: undefined }, /not a label value/],
    ['a b', /not a label key/],
    ['a,,b', /not a label key/],
  ])('refuses %j', (selector, message) => {
    expect(() => parseLabelSelector(selector)).toThrow(message);
  });

  const key = fc.constantFrom('a', 'b', 'example.dev/c');
  const value = fc.constantFrom('', 'x', 'y.1');
  const expression = fc.oneof(
    fc.record({
      key,
      operator: fc.constantFrom('In', 'NotIn'),
      values: fc.array(value, { minLength: 1, maxLength: 3 }),
    }),
    fc.record({ key, operator: fc.constantFrom('Exists', 'DoesNotExist') }),
  );

  it('means the same as text and as structure, in any order', () => {
    fc.assert(
      fc.property(
        fc.array(expression, { maxLength: 4 }),
        fc.dictionary(key, value),
        (matchExpressions, labels) => {
          const expected = matchExpressions.every(
            ({ key, operator, values }) =>
              ({
                In: values?.includes(labels[key]),
                NotIn: !values?.includes(labels[key]),
                Exists: key in labels,
                DoesNotExist: !(key in labels),
              })[operator],
          );
          const text = formatLabelSelector(parseLabelSelector({ matchExpressions }));
          expect([matchesLabels({ matchExpressions }, labels), matchesLabels(text, labels)]).toEqual([
            expected,
            expected,
          ]);
          expect(
            formatLabelSelector(parseLabelSelector({ matchExpressions: matchExpressions.toReversed() })),
          ).toBe(text);
        },
      ),
      seeded(),
    );
  });
});

describe('field selectors', () => {
  it('compares absent fields as the server does', () => {
    const matches = (selector) =>
      satisfiesFields(parseFieldSelector(selector), { spec: {}, reason: 'Pulled' });
    expect(matches({ 'spec.nodeName': '', 'spec.unschedulable': 'false' })).toBe(true);
    expect(matches({ reason: { not: ['Started', 'Pulled'] } })).toBe(false);
  });

  it('keeps any text a value', () => {
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom('a', ',', '=', '\\', '!', ' ') }), (value) => {
        const requirements = parseFieldSelector({ 'metadata.name': value, type: { not: 'x' } });
        expect(parseFieldSelector(formatFieldSelector(requirements))).toEqual(requirements);
      }),
      seeded(),
    );
  });
});
