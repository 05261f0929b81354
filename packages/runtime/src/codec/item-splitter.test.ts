import fc from 'fast-check';
import { seeded } from '../seeded.fixture';
import { ConnectionError } from '../errors';
import { ItemSplitter } from './item-splitter';

function split(text, chunkSize, maxItemBytes) {
  const [heads, items, bytes] = [[], [], Buffer.from(text)];
  const listener = { onHead: (head) => heads.push(head), onItem: (item) => items.push(item) };
  const splitter = new ItemSplitter(listener, maxItemBytes);
  for (let at = 0; at < bytes.length; at += chunkSize) splitter.push(bytes.subarray(at, at + chunkSize));
  return { heads, items, list: splitter.end() };
}

it('agrees with JSON.parse, however the bytes are cut', () => {
  const text = fc.string({ unit: fc.constantFrom(...'"\\[]{},:é😀a'), maxLength: 6 });
  const value = fc.oneof(text, fc.jsonValue({ maxDepth: 2 }), fc.record({ items: fc.array(text) }));
  const list = fc.record({ before: value, items: fc.array(value, { maxLength: 4 }), after: value });
  fc.assert(
    fc.property(
      list,
      fc.integer({ min: 1, max: 40 }),
      fc.nat(2),
      ({ before, items, after }, size, indent) => {
        const json = JSON.stringify({ before, items, after }, undefined, indent);
        const parsed = JSON.parse(json);
        expect(split(json, size)).toEqual({
          heads: [{ before: parsed.before, items: [] }],
          items: parsed.items,
          list: { ...parsed, items: [] },
        });
      },
    ),
    seeded(300),
  );
});

it('refuses a list that is cut short anywhere', () => {
  const json = '{"items":[{"a":"]}"},{"b":[1]}],"metadata":{}}';
  for (let length = 0; length < json.length; length++)
    expect(() => split(json.slice(0, length), 7)).toThrow(ConnectionError);
});

it.each([
  '{"items":[{},]}',
  '{"items":[,{}]}',
  '{"items":[{} {}]}',
  '{"items":[{]}]}',
  '{"items":[{}}',
  '<html>',
])('refuses %s', (text) => expect(() => split(text, 3)).toThrow(ConnectionError));

it('limits the size of an item, not that of the list', () => {
  const listOf = (...items) => JSON.stringify({ items });
  expect(split(listOf(...Array(100).fill('x'.repeat(50))), 16, 100).items).toHaveLength(100);
  expect(() => split(listOf('x'.repeat(200)), 16, 100)).toThrow('exceeds 100 bytes');
});
