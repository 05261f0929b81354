import { InterningParser } from './interning-parser';
import { readInChunks } from './oracle.fixture';

describe.each([
  ['with a parser', () => new InterningParser()],
  ['without one', () => undefined],
])('%s', (_, newParser) => {
  const read = (text, listener, maxItemBytes) =>
    readInChunks(Buffer.from(text), 7, { parser: newParser(), ...listener }, maxItemBytes);

  it('gives the head before the items, and holds only what is kept of each', () => {
    const seen = [];
    const listener = {
      onHead: (head) => seen.push({ ...head }),
      keep(item) {
        seen.push(item);
        return item.name;
      },
    };
    const list = read('{"before":1,"items":[{"name":"a"},{}],"after":2}', listener);
    expect(seen).toEqual([{ before: 1, items: [] }, { name: 'a' }, {}]);
    expect(list).toEqual({ fields: { before: 1, items: [], after: 2 }, items: ['a'] });
  });

  it('refuses a list that is cut short anywhere', () => {
    const json = '{"items":[{"a":"]}"},{"b":[1]},12],"metadata":{}}';
    for (let length = 0; length < json.length; length++)
      expect(() => read(json.slice(0, length))).toThrow('cut short');
  });

  it.each([
    '{"items":[{},]}',
    '{"items":[,{}]}',
    '{"items":[{} {}]}',
    '{"items":[{]}]}',
    '{"items":[]}x',
    '<html>',
  ])('refuses %s', (text) =>
    expect(() => read(text)).toThrow(expect.objectContaining({ name: 'SyntaxError' })),
  );

  it('limits the size of an item, not that of the list', () => {
    const listOf = (...items) => JSON.stringify({ items });
    expect(read(listOf(...Array(100).fill('x'.repeat(50))), {}, 100).items).toHaveLength(100);
    expect(() => read(listOf('x'.repeat(200)), {}, 100)).toThrow('exceeds 100 bytes');
  });
});

it('goes over a long item only a few times, however small the chunks', () => {
  const bytes = Buffer.from(JSON.stringify({ items: ['x'.repeat(50_000)] }));
  let scanned = 0;
  const read = (scanner) => {
    scanned += scanner.end;
    return scanner.readValue();
  };
  expect(readInChunks(bytes, 50, { parser: { read } }).items).toHaveLength(1);
  expect(scanned).toBeLessThan(4 * bytes.length);
});
