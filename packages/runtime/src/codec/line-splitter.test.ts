import fc from 'fast-check';
import { seeded } from '../seeded.fixture';
import { LineSplitter } from './line-splitter';

it('gives the same lines wherever the chunks end, also inside a character', () => {
  const line = fc.string({ unit: fc.constantFrom('a', 'é', '€', '😀', '\r'), minLength: 1 });
  fc.assert(
    fc.property(fc.array(line), fc.infiniteStream(fc.integer({ min: 1, max: 9 })), (lines, sizes) => {
      const bytes = Buffer.from(lines.map((text) => `${text}\n`).join(''));
      const splitter = new LineSplitter();
      const found = [];
      for (let start = 0; start < bytes.length;) {
        found.push(...splitter.push(bytes.subarray(start, (start += sizes.next().value))));
      }
      expect([found.map(String), splitter.isMidLine]).toEqual([lines, false]);
    }),
    seeded(),
  );
});

it('refuses a line that never ends', () => {
  const splitter = new LineSplitter(8);
  splitter.push(Buffer.from('12345'));
  expect(() => splitter.push(Buffer.from('67890'))).toThrow('exceeds 8 bytes');
});
