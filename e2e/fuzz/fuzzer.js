// A coverage-guided fuzzer. Jazzer.js would serve, but its addon needs a newer C library than Debian 12 has.
const { buildSync } = require('esbuild');
const { createInstrumenter } = require('istanbul-lib-instrument');
const { compileFunction } = require('node:vm');
const { Dice } = require('../support/dice');

const MAX_LENGTH = 512;

/** Loads a module and its imports, with a counter on each statement and branch. */
function instrumented(entry) {
  const [{ text }] = buildSync({
    entryPoints: [entry],
    bundle: true,
    platform: 'node',
    write: false,
  }).outputFiles;
  const [module, scope] = [{}, {}];
  const options = { coverageGlobalScope: 'scope', coverageGlobalScopeFunc: false };
  const code = createInstrumenter(options).instrumentSync(text, entry);
  compileFunction(code, ['module', 'require', 'scope'])(module, require, scope);
  const { s: statements, b: branches } = scope.__coverage__[entry];
  return { target: module.exports.fuzz, counters: [statements, ...Object.values(branches)] };
}

/** Inputs are Latin-1 strings, a character for each byte. */
function mutate(input, dice, corpus, words) {
  const partOf = (text) => text.slice(dice.between(0, text.length)).slice(0, dice.between(1, 40));
  const inserted = dice.oneOf(
    () => '',
    () => String.fromCharCode(dice.between(0, 255)),
    () => dice.oneOf(...words),
    () => partOf(input).repeat(dice.between(1, 4)),
    () => partOf(corpus[dice.between(0, corpus.length - 1)]),
  )();
  const at = dice.between(0, input.length);
  const rest = input.slice(at + dice.oneOf(0, 0, 1, inserted.length, dice.between(1, 20)));
  return (input.slice(0, at) + inserted + rest).slice(0, MAX_LENGTH);
}

/**
 * Calls the module's `fuzz` with bytes, and throws at the first that make it throw. An input is kept, and bred from,
 * if it takes some counter to a power of two that is new for it. Returns those inputs.
 */
function fuzz(entry, { seed, runs, inputs, words }) {
  const { target, counters } = instrumented(entry);
  const places = counters.flatMap((counter) =>
    Object.keys(counter).map((id) => ({ counter, id: Number(id), reached: 0 })),
  );
  const [dice, corpus] = [new Dice(seed), []];
  const attempt = (input) => {
    try {
      target(Buffer.from(input, 'latin1'));
    } catch (cause) {
      throw new Error(`Failed on ${JSON.stringify(input)}`, { cause });
    }
    let isNew = false;
    for (const place of places) {
      const size = 1 << (32 - Math.clz32(place.counter[place.id]));
      isNew ||= (place.reached & size) === 0;
      place.reached |= size;
      place.counter[place.id] = 0;
    }
    if (isNew) corpus.push(input);
  };
  inputs.forEach(attempt);
  for (let run = 0; run < runs; run++) {
    let input = corpus[dice.between(0, corpus.length - 1)];
    for (let left = dice.oneOf(1, 1, 2, 4); left > 0; left--) input = mutate(input, dice, corpus, words);
    attempt(input);
  }
  return corpus;
}

module.exports = { fuzz };
