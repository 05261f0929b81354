// Runs the named benchmarks, or all of them, each in a process of its own. See docs/performance.md.
const { spawnSync } = require('node:child_process');
const { cpus, availableParallelism, loadavg, totalmem } = require('node:os');
const { join } = require('node:path');
const { SCALE } = require('./harness/report');

/** Each is the script of that name in this folder, with these flags for Node. */
const BENCHMARKS = {
  cache: [],
  workspaces: [],
  shards: [],
  inflight: [],
  admission: [],
  soak: ['--expose-gc'],
  'test-cluster': [],
  starter: [],
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const unknown = names.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${Object.keys(BENCHMARKS).join(', ')}`);
  process.exit(2);
}

const machine = `${availableParallelism()} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log(`Node ${process.versions.node} on ${machine}, load ${loadavg()[0].toFixed(1)}, scale ${SCALE}`);

const failed = names.filter((name) => {
  console.log(`\n## ${name}`);
  const script = join(__dirname, `${name}.js`);
  return spawnSync(process.execPath, [...BENCHMARKS[name], script], { stdio: 'inherit' }).status !== 0;
});
console.log(failed.length > 0 ? `Failed or missed a target: ${failed.join(', ')}` : 'Every target is met');
process.exitCode = failed.length > 0 ? 1 : 0;
