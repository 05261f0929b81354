import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import * as https from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { issueCertificate } from '@evenkeel/operator/internal';
import { eventually, spawnManager } from '../support';

const folder = mkdtempSync(join(tmpdir(), 'evenkeel-webhook-'));
let server;
afterAll(async () => {
  await server?.stop('SIGKILL');
  rmSync(folder, { recursive: true });
});

function start(certDir) {
  // Nothing listens there, so every access review fails.
  const clusters = [{ name: 'none', cluster: { server: 'https://127.0.0.1:0' } }];
  const contexts = [{ name: 'none', context: { cluster: 'none' } }];
  writeFileSync(
    join(folder, 'kubeconfig'),
    JSON.stringify({ 'current-context': 'none', clusters, contexts }),
  );
  const addresses = [
    '--bind-address=127.0.0.1:0',
    '--health-probe-bind-address=127.0.0.1:0',
    '--metrics-bind-address=0',
  ];
  server = spawnManager([
    'webhook-server',
    ...addresses,
    '--stop-delay=3s',
    `--cert-dir=${certDir}`,
    `--kubeconfig=${join(folder, 'kubeconfig')}`,
  ]);
}

it('says in one line that its certificate is missing', async () => {
  start(join(folder, 'absent'));
  expect(await server.exited).toMatchObject({ code: 1 });
  expect(server.stderr()).toMatch(/\nevenkeel: cannot serve admission on .*absent\/tls.crt'\n$/);
});

it('fails closed without the API server, and after SIGTERM turns unready but still answers', async () => {
  const { cert, key, ca } = await issueCertificate(['127.0.0.1'], {
    from: Date.now(),
    to: Date.now() + 3_600_000,
  });
  writeFileSync(join(folder, 'tls.crt'), cert);
  writeFileSync(join(folder, 'tls.key'), key);
  start(folder);
  await server.waitFor(/Serving admission/);
  const [health, port] = server.log().map((line) => line.port);
  const readiness = async () => (await fetch(`http://127.0.0.1:${health}/readyz`)).status;
  const verdict = async (workspace) => {
    const request = {
      uid: '1',
      operation: 'CREATE',
      resource: {
        group: 'controller.devfile.io',
        version: 'v1alpha1',
        resource: 'devworkspaceoperatorconfigs',
      },
      userInfo: { username: 'developer' },
      object: {
        apiVersion: 'controller.devfile.io/v1alpha1',
        kind: 'DevWorkspaceOperatorConfig',
        metadata: { name: 'a' },
        config: { workspace },
      },
    };
    const options = { method: 'POST', ca, agent: false, headers: { 'content-type': 'application/json' } };
    const body = JSON.stringify({ apiVersion: 'admission.k8s.io/v1', kind: 'AdmissionReview', request });
    const [response] = await once(
      https.request(`https://127.0.0.1:${port}/validate`, options).end(body),
      'response',
    );
    return (await json(response)).response;
  };

  await eventually(async () => expect(await readiness()).toBe(200));
  expect(await verdict({ serviceAccount: { serviceAccountName: 'deployer' } })).toMatchObject({
    allowed: false,
    status: {
      code: 403,
      message: expect.stringContaining('failed to create subjectaccessreview for request: '),
    },
  });

  server.kill('SIGTERM');
  await server.waitFor(/Stopping/);
  expect([await readiness(), (await verdict({})).allowed]).toEqual([503, true]);
  expect(await server.exited).toEqual({ code: 0, signal: null });
});
