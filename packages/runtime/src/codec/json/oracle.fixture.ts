// Holds the parser to `JSON.parse`, for the property tests and for the fuzzer.
import { equal } from 'node:assert/strict';
import { InterningParser } from './interning-parser';
import { ANY_STEP } from './path-memory';
import { ListReader } from './list-reader';
import { BadJsonError } from './scanner';

const REFUSED = Symbol('refused');

function outcomeOf(parse, isRefusal = (error) => error instanceof BadJsonError) {
  try {
    return parse();
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return REFUSED;
  }
}

const isContainer = (value) => typeof value === 'object' && value !== null;

/** Down to the order of keys and the sign of zero. It does not recurse, since the values may be of any depth. */
function assertSame(actual, expected) {
  for (const pairs = [[actual, expected]]; pairs.length > 0;) {
    const [a, b] = pairs.pop();
    if (!isContainer(a) || !isContainer(b)) {
      equal(a, b);
      continue;
    }
    equal(Object.getPrototypeOf(a), Object.getPrototypeOf(b));
    equal(JSON.stringify(Reflect.ownKeys(a)), JSON.stringify(Reflect.ownKeys(b)));
    for (const key of Object.keys(a)) pairs.push([a[key], b[key]]);
  }
}

export function readInChunks(bytes, chunkSize, listener, maxItemBytes) {
  const reader = new ListReader({ onHead() {}, keep: (item) => item, ...listener }, maxItemBytes);
  for (let at = 0; at < bytes.length; at += chunkSize) reader.push(bytes.subarray(at, at + chunkSize));
  return reader.end();
}

function readList(bytes, chunkSize, parser) {
  const { fields, items } = readInChunks(bytes, chunkSize, { parser });
  if (Array.isArray(fields.items)) fields.items = [...items];
  return fields;
}

/** Parses what a parser for `['a', ANY_STEP]` has left as text. */
function withoutText(value, expected) {
  if (!isContainer(value) || !isContainer(value.a) || !isContainer(expected?.a)) return value;
  const parts = Object.entries(value.a).map(([key, part]) => [
    key,
    isContainer(expected.a[key]) ? JSON.parse(part) : part,
  ]);
  return { ...value, a: Array.isArray(value.a) ? parts.map(([, part]) => part) : Object.fromEntries(parts) };
}

/** Each way of parsing gets the documents in a row, so that it remembers the earlier ones, good or bad. */
export function assertParsesLikeJson(documents, chunkSize) {
  const [whole, items, lazy] = [undefined, undefined, ['a', ANY_STEP]].map((at) => new InterningParser(at));
  const pairs = documents.flatMap((bytes) => {
    const expected = outcomeOf(
      () => JSON.parse(bytes.toString()),
      ({ name }) => name === 'SyntaxError',
    );
    const asList = isContainer(expected) && !Array.isArray(expected) ? expected : REFUSED;
    return [
      [outcomeOf(() => whole.parse(bytes)), expected],
      [
        withoutText(
          outcomeOf(() => lazy.parse(bytes)),
          expected,
        ),
        expected,
      ],
      [outcomeOf(() => readList(bytes, chunkSize, items)), asList],
      [outcomeOf(() => readList(bytes, chunkSize)), asList],
    ];
  });
  // Only now, so that it shows if a later document has changed an earlier one.
  for (const [actual, expected] of pairs) assertSame(actual, expected);
}

/** The document with one byte changed, left out and doubled, each between two of itself. That tries a parser's memory. */
export function withNearTwins(bytes, at) {
  const [before, byte, after] = [bytes.subarray(0, at), bytes[at], bytes.subarray(at + 1)];
  const twins = [[byte ^ 1], [], [byte, byte]].map((put) => Buffer.concat([before, Buffer.from(put), after]));
  return [bytes, ...twins.flatMap((twin) => [twin, bytes])];
}

/** The fuzzer's entry. A record separator ends a document. The first byte is the size of a chunk. @public */
export function fuzz(data) {
  const [first, ...others] = data
    .toString('latin1', 1)
    .split('\x1e')
    .map((text) => Buffer.from(text, 'latin1'));
  const at = data.reduce((sum, byte) => sum + byte, 0) % (first.length || 1);
  assertParsesLikeJson([...withNearTwins(first, at), ...others], data[0] || 256);
}
