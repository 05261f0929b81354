import fc from 'fast-check';
import { seeded } from '../../seeded.fixture';
import { InterningParser } from './interning-parser';
import { ANY_STEP } from './path-memory';
import { assertParsesLikeJson, withNearTwins } from './oracle.fixture';

const bytesOf = (value) => Buffer.from(JSON.stringify(value));

describe('gives what JSON.parse gives, or fails as that does,', () => {
  // Few words, so that documents often have the same text at the same path.
  const word = fc.constantFrom('"a"', '"ab"', '"items"', '"__proto__"', '"0"', '""', '"é😀"', '"\\u0061\\n"');
  const literal = fc.constantFrom(
    ...'0 -0 1 12 1073741824 2147483648 9007199254740993 -1.5e3 1e999 true false null'.split(' '),
  );
  const space = fc.constantFrom('', '', '', ' ', '\r\n\t');
  const joined = (open, part, close) =>
    fc
      .tuple(fc.array(part, { maxLength: 3 }), space)
      .map(([parts, gap]) => open + gap + parts.join(`${gap},`) + close);
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4, depthSize: 'large' },
      fc.oneof(word, literal),
      joined('[', tie('value'), ']'),
      joined(
        '{',
        fc.tuple(word, space, tie('value')).map(([key, gap, text]) => `${key}${gap}:${gap}${text}`),
        '}',
      ),
    ),
  }));
  const list = joined('{"items":[', value, ']}');
  const wellFormed = fc
    .oneof(value, list, fc.json({ stringUnit: 'binary' }))
    .map((text) => Buffer.from(text));
  const byte = fc.oneof(fc.constantFrom(...Buffer.from('{}[]",:\\u0-.e ')), fc.nat(255));
  const damaged = fc
    .tuple(wellFormed, fc.nat(), fc.nat(2), fc.array(byte, { maxLength: 2 }))
    .map(([bytes, position, removed, added]) => {
      const at = position % bytes.length;
      return Buffer.concat([bytes.subarray(0, at), Buffer.from(added), bytes.subarray(at + removed)]);
    });

  it.each([
    ['for a series of documents, in any chunks', wellFormed],
    ['when some are damaged', fc.oneof(wellFormed, damaged)],
  ])('%s', (_, document) => {
    const property = fc.property(
      fc.array(document, { maxLength: 4 }),
      fc.integer({ min: 1, max: 40 }),
      (some, size) => assertParsesLikeJson([...some, ...some], size),
    );
    fc.assert(property, seeded(200));
  });

  it('for every byte, at each place in a word of four', () => {
    for (let code = 0; code < 256; code++) {
      const char = String.fromCharCode(code);
      const texts = [0, 1, 2, 3].map((at) => `"${'x'.repeat(at)}${char}xxxx"`);
      texts.push(`"\\${char}"`, `"\\u00${char}0"`, char, `1${char}`, `${char}1`);
      const documents = texts.map((text) => Buffer.from(`{"items":[${text}]}`, 'latin1'));
      expect(() => assertParsesLikeJson(documents, 64)).not.toThrow();
    }
  });

  it('wherever a document differs from the one before', () => {
    const item = { name: 'a name of some length', a: { ports: [80, 2 ** 31], é: [[]] }, b: 'ab', c: '' };
    const bytes = bytesOf({ a: item, items: [item, item] });
    for (let at = 0; at < bytes.length; at++)
      expect(() => assertParsesLikeJson(withNearTwins(bytes, at), 16)).not.toThrow();
  });

  it('for more strings than it has slots, of which each begins the one before', () => {
    const texts = [...'abcdefghijklmnopqrstuvwxyz'].flatMap((letter) =>
      Array.from({ length: 130 }, (_, i) => letter.repeat(130 - i)),
    );
    expect(() => assertParsesLikeJson([bytesOf({ items: texts })], 4096)).not.toThrow();
  });

  it('for a list that has its items twice', () => {
    expect(() => assertParsesLikeJson([Buffer.from('{"items":[1],"items":[2]}')], 4)).not.toThrow();
  });

  it('at any depth', () => {
    const nested = (depth) => Buffer.from(`{"items":${'[{"a":'.repeat(depth)}1${'}]'.repeat(depth)}}`);
    expect(() => assertParsesLikeJson([15, 16, 17, 10_000].map(nested), 4096)).not.toThrow();
  });
});

it('takes __proto__ for an ordinary key', () => {
  const parsed = new InterningParser().parse(Buffer.from('{"__proto__":{"admin":true}}'));
  expect([Object.keys(parsed), parsed.admin, {}.admin]).toEqual([['__proto__'], undefined, undefined]);
});

it('shares what a path held last', () => {
  const parser = new InterningParser();
  const [a, b] = ['a', 'b'].map((name) =>
    parser.parse(bytesOf({ name, spec: { name, ports: [{ port: 80 }] } })),
  );
  expect(b.spec).toEqual({ name: 'b', ports: [{ port: 80 }] });
  expect(b.spec.ports).toBe(a.spec.ports);
});

it('shares a long text, wherever in a buffer it lies', () => {
  const parser = new InterningParser();
  const text = JSON.stringify(['x'.repeat(1000)]);
  const [a, b] = [3, 5].map((offset) =>
    parser.parse(Buffer.from(' '.repeat(offset) + text).subarray(offset)),
  );
  expect(b).toBe(a);
});

it('leaves the chosen path as text, and nothing else of that name', () => {
  const parsed = new InterningParser(['sets', ANY_STEP]).parse(
    bytesOf({ sets: [{ a: 1 }], in: { sets: [{}] } }),
  );
  expect(parsed).toEqual({ sets: ['{"a":1}'], in: { sets: [{}] } });
});

it('remembers a bounded amount, whatever the keys, and goes on sharing', () => {
  const parser = new InterningParser();
  const countPlaces = ({ children = new Map() }) =>
    [...children.values()].reduce((sum, child) => sum + countPlaces(child), 1);
  for (let round = 0; round < 4; round++) {
    const entries = Array.from({ length: 6000 }, (_, i) => [`${round}/${i}`, ['x'.repeat(round * 50)]]);
    const document = Object.fromEntries(entries);
    expect(JSON.stringify(parser.parse(bytesOf(document)))).toBe(JSON.stringify(document));
    expect(countPlaces(parser.memory.top)).toBeLessThan(10_000);
    expect(parser.memory.texts.length).toBeLessThan(1.1 * 2 ** 20);
  }
  expect(parser.parse(bytesOf({ a: [10], b: 1 })).a).toBe(parser.parse(bytesOf({ a: [10], b: 2 })).a);
});

it('keeps nothing of the bytes that it was given', () => {
  const parser = new InterningParser(['text']);
  const document = { text: [1], short: 'ab', long: 'x'.repeat(2_000_000), list: ['é'.repeat(100)] };
  const bytes = bytesOf(document);
  const first = parser.parse(bytes);
  bytes.fill(0);
  const second = parser.parse(bytesOf(document));
  for (const parsed of [first, second]) expect(parsed).toEqual({ ...document, text: '[1]' });
  expect(second.list).toBe(first.list);
});
