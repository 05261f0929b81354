import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Socket } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setImmediate } from 'node:timers/promises';
import { isatty } from 'node:tty';
import { upTo } from '../codec/up-to';
import { messageOf } from '../log/error-message';
import { listAt, stringAt, valueAt } from '../object/json';
import { systemClock } from '../time/clock';
import { AbortScope, untilAborted } from '../time/scope';
import { type Cluster, parseCredentials } from './kube-config-file';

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
  return stringAt(exec, 'interactiveMode') !== 'Never' && isatty(0);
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
async function outputOf(
  command: string,
  exec: unknown,
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<Buffer> {
  const stdin = isInteractive(exec) ? 'inherit' : 'ignore';
  const child = spawn(command, listAt(exec, 'args').map(String), { env, stdio: [stdin, 'pipe', 'pipe'] });
  const limit = new AbortScope(signal);
  limit.abortAfter(
    systemClock,
    TIMEOUT_MINUTES * 60_000,
    () => new Error(`no answer in ${TIMEOUT_MINUTES} minutes`),
  );
  let said = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    process.stderr.write(text);
    said = (said + text).slice(-MAX_QUOTED);
  });
  try {
    // Not until standard error closes: a browser that the plugin has opened keeps it open.
    const ended = Promise.all([buffer(upTo(MAX_OUTPUT_BYTES, child.stdout)), once(child, 'exit')]);
    const [output] = await untilAborted(limit.signal, ended);
    if (child.exitCode === 0) return output;
    // Its last words may be reported just after its end.
    await setImmediate();
    throw new Error(child.signalCode ?? String(child.exitCode));
  } catch (error) {
    if (child.pid) child.kill('SIGKILL');
    child.stdout.destroy();
    const code = stringAt(error, 'code');
    const hint = code === 'ENOENT' ? stringAt(exec, 'installHint') : said.trim();
    // eslint-disable-next-line preserve-caught-error -- the message has all of it, but for the plugin's arguments
    throw new Error(`exec plugin ${command} failed (${code ?? messageOf(error)})${hint ? `: ${hint}` : ''}`);
  } finally {
    limit.close();
    if (child.stderr instanceof Socket) child.stderr.unref();
  }
}

function statusIn(output: Buffer): unknown {
  try {
    return valueAt(parseCredentials(output), 'status');
  } catch {
    return undefined;
  }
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
  const status = statusIn(await outputOf(command, exec, environmentFor(exec, cluster, ca), signal));
  const token = stringAt(status, 'token');
  const cert = stringAt(status, 'clientCertificateData');
  const key = stringAt(status, 'clientKeyData');
  if (!token && !(cert && key)) throw new Error(`exec plugin ${command} printed no token and no certificate`);
  const expiry = Date.parse(stringAt(status, 'expirationTimestamp') ?? '');
  return { token, cert, key, expiresAt: Number.isNaN(expiry) ? Infinity : expiry };
}
