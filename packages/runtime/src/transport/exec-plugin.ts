import { execFile } from 'node:child_process';
import type * as models from '@kubernetes/client-node' with { 'resolution-mode': 'import' };
import { listAt, stringAt, tryParseJson, valueAt } from '../object/json';

export interface ExecCredential {
  readonly token?: string;
  readonly cert?: string;
  readonly key?: string;
  /** Epoch milliseconds; `Infinity` when the plugin gave no expiry. */
  readonly expiresAt: number;
}

const TIMEOUT_MS = 60_000;
const MAX_OUTPUT_BYTES = 1024 * 1024;

function environmentFor(exec: unknown, cluster: models.Cluster, ca: string | undefined): NodeJS.ProcessEnv {
  const clusterInfo = {
    server: cluster.server,
    'tls-server-name': cluster.tlsServerName,
    'insecure-skip-tls-verify': cluster.skipTLSVerify,
    'certificate-authority-data': ca && Buffer.from(ca).toString('base64'),
    'proxy-url': cluster.proxyUrl,
  };
  const info = {
    apiVersion: stringAt(exec, 'apiVersion'),
    kind: 'ExecCredential',
    spec: { interactive: false, cluster: valueAt(exec, 'provideClusterInfo') ? clusterInfo : undefined },
  };
  const declared = listAt(exec, 'env').map(
    (entry) => [stringAt(entry, 'name') ?? '', stringAt(entry, 'value')] as const,
  );
  return { ...process.env, ...Object.fromEntries(declared), KUBERNETES_EXEC_INFO: JSON.stringify(info) };
}

/** Runs a kubeconfig's `exec` plugin once. Errors never quote its output, which is the credential. */
export async function runExecPlugin(
  exec: unknown,
  cluster: models.Cluster,
  ca: string | undefined,
  signal: AbortSignal,
): Promise<ExecCredential> {
  const command = stringAt(exec, 'command');
  if (!command) throw new Error("the kubeconfig's exec plugin has no command");
  const options = {
    env: environmentFor(exec, cluster, ca),
    timeout: TIMEOUT_MS,
    maxBuffer: MAX_OUTPUT_BYTES,
    signal,
  };

  const output = await new Promise<string>((resolve, reject) => {
    const child = execFile(command, listAt(exec, 'args').map(String), options, (error, stdout, stderr) => {
      if (!error) {
        resolve(stdout);
        return;
      }
      const hint = error.code === 'ENOENT' ? stringAt(exec, 'installHint') : stderr.trim().slice(0, 500);
      const outcome = error.signal ?? error.code ?? 'unknown error';
      reject(new Error(`exec plugin ${command} failed (${outcome})${hint ? `: ${hint}` : ''}`));
    });
    child.stdin?.end();
  });

  const status = valueAt(tryParseJson(output), 'status');
  const token = stringAt(status, 'token');
  const cert = stringAt(status, 'clientCertificateData');
  const key = stringAt(status, 'clientKeyData');
  if (!token && !(cert && key)) throw new Error(`exec plugin ${command} printed no token and no certificate`);
  const expiry = Date.parse(stringAt(status, 'expirationTimestamp') ?? '');
  return { token, cert, key, expiresAt: Number.isNaN(expiry) ? Infinity : expiry };
}
