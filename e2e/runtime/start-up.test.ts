import { execFileSync } from 'node:child_process';

/** What a program prints as JSON. `loaded()` names the libraries that it has loaded so far. */
function run(program, { flags = [], env = {} } = {}) {
  const prelude = `const loaded = () => [
    ...new Set(Object.keys(require.cache).flatMap((file) => /.*node_modules.((@[^/]+.)?[^/]+)/.exec(file)?.[1] ?? [])),
  ].sort();`;
  return JSON.parse(
    execFileSync(process.execPath, [...flags, '-e', prelude + program], {
      cwd: __dirname,
      env: { ...process.env, ...env },
      encoding: 'utf8',
    }),
  );
}

test('the runtime loads a library only when it is used', () => {
  const [before, after] = run(`
    const { createLogger, Type } = require('@evenkeel/runtime');
    const logger = createLogger({ stream: new stream.PassThrough() });
    logger.child({}).debug('below its level');
    const before = loaded();
    logger.info(Type.String().type);
    console.log(JSON.stringify([before, loaded()]));`);
  expect(before).toEqual(['lru-cache', 'prom-client', 'rxjs']);
  expect(after).toEqual(expect.arrayContaining(['@sinclair/typebox', 'winston']));
  expect(after).not.toContain('ajv');
});

const MAIN = "await operator.main(['--version'])";

test.each([
  ['operator.main() keeps the young generation small', MAIN, {}, true],
  ['an import leaves it alone', '', {}, false],
  ["a flag of Node's has the last word", MAIN, { flags: ['--max_semi_space_size=32'] }, false],
  ['so has NODE_OPTIONS', MAIN, { env: { NODE_OPTIONS: '--max-semi-space-size=32' } }, false],
])('%s', (_, start, options, isSmall) => {
  const youngMiB = run(
    `(async () => {
    const operator = require('@evenkeel/operator').defineOperator({ name: 'x', version: '1.0.0', controllers: [] });
    const print = process.stdout.write.bind(process.stdout);
    process.stdout.write = () => true;
    ${start};
    const kept = [];
    for (let round = 0; round < 200; round++) {
      kept.push(Array.from({ length: 10_000 }, (_, id) => ({ id })));
      await new Promise(setImmediate);
    }
    print(String(v8.getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space').space_size / 2 ** 20));
  })()`,
    options,
  );
  expect(youngMiB <= 16).toBe(isSmall);
});
