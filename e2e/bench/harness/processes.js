const { spawn } = require('node:child_process');
const { once } = require('node:events');
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { until } = require('./flow');

const BINARY = join(__dirname, '../../../apps/manager/bin/evenkeel.js');
const TICKS_PER_SECOND = 100;

/** What Linux knows of a process. */
function usageOf({ pid }) {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  const mebibytes = (field) => new RegExp(`${field}:\\s+(\\d+)`).exec(status)[1] / 1024;
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13);
  const cpuSeconds = (Number(user) + Number(system)) / TICKS_PER_SECOND;
  return { peakMiB: mebibytes('VmHWM'), residentMiB: mebibytes('VmRSS'), cpuSeconds };
}

async function end(child) {
  if (child.kill('SIGKILL')) await once(child, 'exit');
}

/** Runs `use` while the built binary runs `evenkeel run` with these flags. It starts once the metrics are served. */
async function withManager({ kubeconfigPath }, flags, use) {
  const common = [
    `--kubeconfig=${kubeconfigPath}`,
    '--metrics-bind-address=127.0.0.1:0',
    '--log-format=json',
  ];
  const child = spawn(process.execPath, [BINARY, 'run', ...common, ...flags]);
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  const assertRunning = () => {
    if (child.exitCode !== null || child.signalCode !== null) throw new Error(`The manager ended:\n${log}`);
  };
  const logged = async (pattern) => {
    await until(() => assertRunning() ?? pattern.test(log));
    return pattern.exec(log);
  };
  try {
    const [, port] = await logged(/"port":(\d+)/);
    /** The sum of the series whose line matches. */
    const metric = async (pattern) => {
      const lines = (await (await fetch(`http://127.0.0.1:${port}/metrics`)).text()).split('\n');
      return lines
        .filter((line) => pattern.test(line))
        .reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
    };
    return await use({ assertRunning, logged, metric, usage: () => usageOf(child) });
  } finally {
    await end(child);
  }
}

module.exports = { BINARY, end, usageOf, withManager };
