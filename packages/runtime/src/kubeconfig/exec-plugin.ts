import { spawn } from 'node:child_process';
import { isatty } from 'node:tty';
import { textOf } from '../codec/text';
import { listAt, stringAt, tryParseJson, valueAt } from '../object/json';
import type { Cluster } from './kube-config-file';

export interface ExecCredential {
  readonly token?: string;
  readonly cert?: string;
  readonly key?: string;
  /** Epoch milliseconds; `Infinity` when the plugin gave no expiry. */
  readonly expiresAt: number;
}

/** As long as a device code is commonly good for. */
const TIMEOUT_MINUTES = 15;
const MAX_QUOTED = 500;
const MAX_OUTPUT_BYTES = 1024 * 1024;

function isInteractive(exec: unknown): boolean {
  const mode = stringAt(exec, 'interactiveMode');
  return mode !== 'Never' && isatty(0);
}

function environmentFor(exec: unknown, cluster: Cluster, ca: string | undefined): NodeJS.ProcessEnv {
  const clusterInfo = {
    server: cluster.server,
    'tls-server-name': cluster.tlsServerName,
    'insecure-skip-tls-verify': cluster.skipTLSVerify || undefined,
    'certificate-authority-data': ca && Buffer.from(ca).toString('base64'),
    'proxy-url': cluster.proxyUrl,
    'disable-compression': cluster.disableCompression,
    config: cluster.execConfig ?? null,
  };
  const info = {
    apiVersion: stringAt(exec, 'apiVersion'),
    kind: 'ExecCredential',
    spec: {
      interactive: isInteractive(exec),
      cluster: valueAt(exec, 'provideClusterInfo') ? clusterInfo : undefined,
    },
  };
  const declared = listAt(exec, 'env').map(
    (entry) => [stringAt(entry, 'name') ?? '', stringAt(entry, 'value')] as const,
  );
  return { ...process.env, ...Object.fromEntries(declared), KUBERNETES_EXEC_INFO: JSON.stringify(info) };
}

/** What the plugin says on standard error is passed on at once, since it may be a code to log in with. */
function outputOf(
  command: string,
  exec: unknown,
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<string> {
  return new Promise((resolve, reject) => {
    const stdin = isInteractive(exec) ? 'inherit' : 'ignore';
    const child = spawn(command, listAt(exec, 'args').map(String), {
      env,
      signal,
      stdio: [stdin, 'pipe', 'pipe'],
    });
    const output: Buffer[] = [];
    let [size, said] = [0, ''];
    const timer = setTimeout(() => fail(`no answer in ${TIMEOUT_MINUTES} minutes`), TIMEOUT_MINUTES * 60_000);
    function fail(outcome: string, hint = said.trim()): void {
      clearTimeout(timer);
      child.kill('SIGKILL');
      for (const pipe of [child.stdout, child.stderr]) pipe.destroy();
      reject(new Error(`exec plugin ${command} failed (${outcome})${hint ? `: ${hint}` : ''}`));
    }
    child.stdout.on('data', (chunk: Buffer) => {
      output.push(chunk);
      if ((size += chunk.length) > MAX_OUTPUT_BYTES) fail('it printed more than 1 MiB');
    });
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      process.stderr.write(text);
      said = (said + text).slice(-MAX_QUOTED);
    });
    child.on('error', ({ code = 'unknown error' }: NodeJS.ErrnoException) =>
      fail(code, code === 'ENOENT' ? stringAt(exec, 'installHint') : undefined),
    );
    child.on('close', (code, endedBy) => {
      clearTimeout(timer);
      if (code === 0) resolve(textOf(Buffer.concat(output)));
      else fail(endedBy ?? String(code));
    });
  });
}

/** Runs a kubeconfig's `exec` plugin once. Errors never quote its output, which is the credential. */
export async function runExecPlugin(
  exec: unknown,
  cluster: Cluster,
  ca: string | undefined,
  signal: AbortSignal,
): Promise<ExecCredential> {
  const command = stringAt(exec, 'command');
  if (!command) throw new Error("the kubeconfig's exec plugin has no command");
  const output = await outputOf(command, exec, environmentFor(exec, cluster, ca), signal);
  const status = valueAt(tryParseJson(output), 'status');
  const token = stringAt(status, 'token');
  const cert = stringAt(status, 'clientCertificateData');
  const key = stringAt(status, 'clientKeyData');
  if (!token && !(cert && key)) throw new Error(`exec plugin ${command} printed no token and no certificate`);
  const expiry = Date.parse(stringAt(status, 'expirationTimestamp') ?? '');
  return { token, cert, key, expiresAt: Number.isNaN(expiry) ? Infinity : expiry };
}
