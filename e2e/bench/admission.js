// Sends 200 reviews a second to `evenkeel webhook-server` in its own process, and prints the latency as a caller sees it.
// Each mutating review reads the registration from a real API server; exec and Kubernetes components ask it more.
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const { mkdtempSync, rmSync, writeFileSync } = require('node:fs');
const https = require('node:https');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { createInterface } = require('node:readline');
const { json } = require('node:stream/consumers');
const { setTimeout: delay } = require('node:timers/promises');
const { WEBHOOK_CONFIGURATION_NAME } = require('@evenkeel/devworkspace-api/internal');
const { MutatingWebhookConfiguration } = require('@evenkeel/runtime');
const { issueCertificate } = require('@evenkeel/operator/internal');
const { withCluster } = require('./harness/cluster');
const { BINARY } = require('./harness/processes');
const { fixed, percentile, scaled, table } = require('./harness/report');

const RATE = 200;
const WARM_UP_SECONDS = 2;
const SECONDS = scaled(20);

const components = Array.from({ length: 10 }, (_, i) => ({
  name: `c${i}`,
  container: {
    image: 'tools',
    env: Array.from({ length: 10 }, (_, j) => ({ name: `V${j}`, value: 'x'.repeat(20) })),
  },
}));
const review = JSON.stringify({
  apiVersion: 'admission.k8s.io/v1',
  kind: 'AdmissionReview',
  request: {
    uid: 'bench',
    operation: 'CREATE',
    resource: { group: 'workspace.devfile.io', version: 'v1alpha2', resource: 'devworkspaces' },
    userInfo: { username: 'developer', uid: '1' },
    object: {
      apiVersion: 'workspace.devfile.io/v1alpha2',
      kind: 'DevWorkspace',
      metadata: { name: 'a' },
      spec: { started: true, template: { components } },
    },
  },
});

async function startServer(folder, { cert, key }, kubeconfigPath) {
  writeFileSync(join(folder, 'tls.crt'), cert);
  writeFileSync(join(folder, 'tls.key'), key);
  const flags = [
    '--bind-address=127.0.0.1:0',
    '--health-probe-bind-address=0',
    '--metrics-bind-address=0',
    '--stop-delay=0',
  ];
  const child = spawn(process.execPath, [
    BINARY,
    'webhook-server',
    ...flags,
    `--cert-dir=${folder}`,
    `--kubeconfig=${kubeconfigPath}`,
  ]);
  const [line] = await once(createInterface(child.stderr), 'line');
  return { child, port: JSON.parse(line).port };
}

async function main({ client, kubeconfigPath }) {
  await client.create(
    MutatingWebhookConfiguration.manifest({ metadata: { name: WEBHOOK_CONFIGURATION_NAME } }),
  );
  const folder = mkdtempSync(join(tmpdir(), 'evenkeel-bench-'));
  const pair = await issueCertificate(['127.0.0.1'], { from: Date.now(), to: Date.now() + 3_600_000 });
  const { child, port } = await startServer(folder, pair, kubeconfigPath);
  const agent = new https.Agent({ keepAlive: true, ca: pair.ca });
  const timed = async (path) => {
    const start = performance.now();
    const request = https.request({
      host: '127.0.0.1',
      port,
      path,
      agent,
      method: 'POST',
      headers: { 'content-type': 'application/json' },
    });
    const { response } = await json((await once(request.end(review), 'response'))[0]);
    if (!response.allowed) throw new Error(response.status.message);
    return performance.now() - start;
  };

  try {
    // On a schedule, not one after another, so that a slow answer does not lower the rate.
    const [start, pending] = [performance.now(), []];
    for (let sent = 0; sent < RATE * (WARM_UP_SECONDS + SECONDS); sent++) {
      await delay(Math.max(0, start + (sent * 1000) / RATE - performance.now()));
      pending.push(timed(sent % 2 ? '/validate' : '/mutate'));
    }
    const times = (await Promise.all(pending)).slice(RATE * WARM_UP_SECONDS);
    const at = (share) => `${fixed(percentile(times, share), 1)} ms`;
    table(
      `${fixed(times.length)} reviews of ${fixed(review.length)} bytes`,
      ['p50', 'p99', 'Longest'],
      [[at(0.5), at(0.99), at(1)]],
    );
  } finally {
    agent.destroy();
    child.kill();
    rmSync(folder, { recursive: true });
  }
}

withCluster({}, main);
