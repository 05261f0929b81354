import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eventually, kubectl, processesMentioning, type Spawned, spawnManager, spawnNode } from '../support';

const PATIENCE = { timeoutMs: 100_000 };
const started: { dev: Spawned; tmp: string }[] = [];

function startDev(flags: string[], config = '') {
  const tmp = fs.mkdtempSync(join(tmpdir(), 'evenkeel-dev-'));
  fs.writeFileSync(join(tmp, 'config.yaml'), config);
  const dev = spawnManager(['dev', '--config', join(tmp, 'config.yaml'), ...flags], { env: { TMPDIR: tmp } });
  started.push({ dev, tmp });
  const leavesNothing = () =>
    eventually(() => expect([...processesMentioning(tmp), ...fs.readdirSync(tmp)]).toEqual(['config.yaml']));
  return { dev, leavesNothing };
}

afterAll(async () => {
  for (const { dev, tmp } of started) {
    await dev.stop();
    fs.rmSync(tmp, { recursive: true, force: true });
  }
});

test.concurrent('--once shows the samples settle, and exits 0', async () => {
  const { dev, leavesNothing } = startDev(['--once']);
  expect({ ...(await dev.exited), stderr: dev.stderr() }).toEqual({ code: 0, signal: null, stderr: '' });
  expect(dev.stdout()).toContain('The node is simulated');
  expect(dev.stdout()).toMatch(/dw\/healthy +Starting/);
  expect(dev.stdout()).toMatch(/✓ installer\/che +Installed/);
  expect(dev.stdout()).toMatch(/✓ dw\/healthy +Running/);
  expect(dev.stdout()).toMatch(
    /✓ dw\/missing-claim +Failed .*Detected unrecoverable event FailedScheduling: .*"team-datasets" not found/,
  );
  expect(dev.stdout()).toMatch(/✓ node\/\S+ +Stuck .*PDB default\/ledger is blocking evictions/);
  expect(dev.stdout()).toMatch(/✓ .*webhook-server.* Ready/);
  await leavesNothing();
});

test.concurrent('--once exits 1 when a sample does not settle', async () => {
  const tooPatient = 'workspace: { eventThresholds: { FailedScheduling: 1000 } }';
  const { dev, leavesNothing } = startDev(['--once', '--timeout=3s', '--controllers=workspace'], tooPatient);
  expect(await dev.exited).toMatchObject({ code: 1 });
  expect(dev.stdout()).toContain('✗ dw/missing-claim');
  expect(dev.stderr()).toMatch(/^evenkeel: did not settle as intended: .*dw\/missing-claim.*\n$/);
  await leavesNothing();
});

test('it serves what the user applies with kubectl, until Ctrl-C', async () => {
  const { dev, leavesNothing } = startDev([]);
  const [, kubeconfig] = await dev.waitFor(/export KUBECONFIG=(\S+)\n/, PATIENCE);
  const [, suggested] = await dev.waitFor(/node (\S+ explain dw\/missing-claim)\n/);
  const explain = spawnNode(suggested.split(' '), { env: { KUBECONFIG: kubeconfig } });
  expect({ ...(await explain.exited), stderr: explain.stderr() }).toMatchObject({ code: 0, stderr: '' });
  expect(explain.stdout()).toMatch(
    /^DevWorkspace default\/missing-claim\n[^]*lacked +PersistentVolumeClaim team-datasets\b[^]*kubectl describe \S+\/missing-claim -n default\n$/,
  );

  const endpoints = [{ name: 'editor', targetPort: 3100, attributes: { type: 'main' } }];
  const workspace = (name: string, container: object) => ({
    apiVersion: 'workspace.devfile.io/v1alpha2',
    kind: 'DevWorkspace',
    metadata: { name },
    spec: {
      started: true,
      template: { components: [{ name: 'c', container: { image: 'i', ...container } }] },
    },
  });
  const items = [workspace('bad', { memoryLimit: 'plenty' }), workspace('mine', { endpoints })];
  await kubectl(kubeconfig, ['apply', '-f', '-'], JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
  await dev.waitFor(/dw\/bad +Failed .*plenty/);
  await dev.waitFor(/dw\/mine +Running/);
  expect(await kubectl(kubeconfig, ['get', 'dw', 'mine'])).toMatch(/PHASE[^]*Running/);
  await kubectl(kubeconfig, ['delete', 'dw/mine']);
  await dev.waitFor(/dw\/mine +Deleted/);

  expect(await dev.stop('SIGINT')).toEqual({ code: 0, signal: null });
  expect(dev.stdout()).not.toMatch(/dw\/healthy +Deleted/);
  await leavesNothing();
});

test('Ctrl-C while the cluster starts is a clean stop too', async () => {
  const { dev, leavesNothing } = startDev([]);
  await dev.waitFor(/Starting etcd/, PATIENCE);
  expect({ ...(await dev.stop('SIGINT')), stderr: dev.stderr() }).toEqual({
    code: 0,
    signal: null,
    stderr: '',
  });
  await leavesNothing();
});
