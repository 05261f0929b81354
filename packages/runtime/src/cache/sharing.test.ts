import fc from 'fast-check';
import { deepFreeze } from '../object/json';
import { seeded } from '../seeded.fixture';
import { adoptEqualParts, shareWithPrevious } from './sharing';

it('changes nothing that JSON can show, and never the donor', () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 0, '0', true),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom('a', 'b', '0', '__proto__', 'constructor'), tie('value'), { maxKeys: 2 }),
    ),
  }));
  const text = value.map((json) => JSON.stringify(json));
  fc.assert(
    fc.property(text, text, (own, other) => {
      const object = JSON.parse(`{"differs":${own},"same":${other}}`);
      const donor = deepFreeze(JSON.parse(`{"differs":${other},"same":${other}}`));
      expect(adoptEqualParts(object, donor)).toBe(own === other);
      expect(JSON.stringify(object)).toBe(`{"differs":${own},"same":${other}}`);
      expect(object.same).toBe(donor.same);
    }),
    seeded(500),
  );
});

it("leaves a projection's Maps, Dates and frozen parts alone", () => {
  const object = { map: new Map([[1, 1]]), date: new Date(1), frozen: deepFreeze({ list: [], n: 1 }) };
  const before = { ...object };
  adoptEqualParts(object, { map: new Map(), date: new Date(2), frozen: { list: [], n: 2 } });
  for (const field of Object.keys(before)) expect(object[field]).toBe(before[field]);
});

it.each([
  ['is nested deeper than the stack', () => JSON.parse(`${'{"a":'.repeat(9000)}1${'}'.repeat(9000)}`)],
  ['has a getter', () => Object.defineProperty({}, 'lazy', { enumerable: true, get: () => 1 })],
])('does not fail an object that %s', (_, makeSpec) => {
  expect(() => shareWithPrevious({ spec: makeSpec() }, { spec: makeSpec() })).not.toThrow();
});
