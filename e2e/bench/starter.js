// Times a new user's first minutes: from `pnpm new` to a passing test, and from a save to the next reconcile.
const { execFileSync, spawn } = require('node:child_process');
const { once } = require('node:events');
const { mkdtempSync, readFileSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { now, until } = require('./harness/flow');
const { fixed, medians, percentile, progress, RUNS, table, target } = require('./harness/report');

const ROOT = join(__dirname, '../..');
const NEW_LIMIT_S = 60;
const SAVE_LIMIT_S = 3;
const SAVES = 10;

function seconds(cwd, command, ...args) {
  const startedAt = now();
  execFileSync(command, args, { cwd, stdio: 'pipe', encoding: 'utf8' });
  return (now() - startedAt) / 1000;
}

function newToTest(checkout, project) {
  rmSync(project, { recursive: true, force: true });
  const make = seconds(checkout, 'npx', '--yes', 'pnpm', 'new', project);
  const test = seconds(project, 'npm', 'test');
  progress(`new took ${fixed(make, 1)} s, and the test ${fixed(test, 1)} s`);
  return { make, test, total: make + test };
}

/** Of the last commit, with nothing installed or built. */
function freshClone(folder) {
  rmSync(folder, { recursive: true, force: true });
  execFileSync('git', ['clone', '--quiet', ROOT, folder], { stdio: 'pipe' });
  return folder;
}

/** Each save changes the reason that the controller reports, which `dev` shows after the reconcile. */
async function saves(project) {
  const file = join(project, 'src/controller.ts');
  const source = readFileSync(file, 'utf8');
  // In a group of its own, which gets the signal as from a terminal.
  const dev = spawn('npm', ['run', 'dev'], { cwd: project, detached: true });
  const closed = once(dev, 'close');
  let output = '';
  for (const stream of [dev.stdout, dev.stderr]) stream.on('data', (text) => (output += text));
  const shows = (reason) =>
    until(() => {
      if (dev.exitCode !== null) throw new Error(`dev ended:\n${output}`);
      return output.includes(reason);
    }, 10);
  try {
    const start = await shows('Serving');
    const times = [];
    for (let count = 0; count < SAVES; count++) {
      writeFileSync(file, source.replace("'Serving'", `'Save${count}Seen'`));
      times.push(await shows(`Save${count}Seen`));
    }
    return { start, median: percentile(times, 0.5), slowest: Math.max(...times) };
  } finally {
    if (dev.exitCode === null) process.kill(-dev.pid, 'SIGINT');
    await closed;
  }
}

async function main() {
  const scratch = mkdtempSync(join(tmpdir(), 'bench-starter-'));
  const project = join(scratch, 'my-operator');
  const repeated = (run) => medians(Array.from({ length: RUNS }, run));
  const time = (value) => `${fixed(value, 1)} s`;
  const row = (name, { make, test, total }) => [
    name,
    ...[make, test, total].map(time),
    target(`< ${NEW_LIMIT_S} s`, total < NEW_LIMIT_S),
  ];
  try {
    progress('Warming the package cache');
    newToTest(ROOT, project);
    const fresh = repeated(() => newToTest(freshClone(join(scratch, 'evenkeel')), project));
    const built = repeated(() => newToTest(ROOT, project));
    table(
      'From `new` to a passing test',
      ['Checkout', '`new`', '`npm test`', 'Together', 'Target'],
      [row('A fresh clone', fresh), row('Already built', built)],
    );
    const { start, median, slowest } = await saves(project);
    table(
      '`npm run dev`',
      ['Start to a ready sample', 'Save to reconcile, median', `Slowest of ${SAVES}`, 'Target'],
      [[...[start, median, slowest].map(time), target(`median < ${SAVE_LIMIT_S} s`, median < SAVE_LIMIT_S)]],
    );
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

void main();
