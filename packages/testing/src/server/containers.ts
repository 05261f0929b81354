import { type ExecResult, keyOf, type Pod } from '@evenkeel/runtime';
import { ExecChannel, type TransportRequest } from '@evenkeel/runtime/internal';
import { badRequest, StatusError } from '../api/status-error';

/** What a test puts in the place of running containers. */
export interface Containers {
  /** The whole log. `tailLines` is applied to it, and a `follow` ends with it. */
  logs?(
    pod: Pod,
    asked: { readonly container: string; readonly previous: boolean },
  ): string | Promise<string>;
  /** What is left out of the result is empty, or 0. */
  exec?(
    pod: Pod,
    asked: { readonly container: string; readonly command: readonly string[]; readonly stdin: string },
  ): Partial<ExecResult> | Promise<Partial<ExecResult>>;
}

function noStandIn(pod: Pod, name: keyof Containers): StatusError {
  const message = `Pod ${keyOf(pod)} runs no container in the test cluster: give createTestCluster \`containers: { ${name} }\``;
  return new StatusError(501, 'NotImplemented', message);
}

function containerOf({ metadata, spec }: Pod, query: URLSearchParams): string {
  const { containers = [], initContainers = [], ephemeralContainers = [] } = spec ?? {};
  const names = [...containers, ...initContainers, ...ephemeralContainers].map(({ name }) => name);
  const name = query.get('container') ?? (containers.length === 1 ? names[0] : undefined);
  if (name !== undefined && names.includes(name)) return name;
  throw badRequest(`a container of pod ${metadata.name} must be named, one of: ${names.join(', ')}`);
}

async function* streamOf(...chunks: Uint8Array[]): AsyncIterable<Uint8Array> {
  yield* await Promise.resolve(chunks);
}

export async function serveLog(pod: Pod, query: URLSearchParams, containers: Containers): Promise<object> {
  if (!containers.logs) throw noStandIn(pod, 'logs');
  const asked = { container: containerOf(pod, query), previous: query.get('previous') === 'true' };
  const lines = (await containers.logs(pod, asked)).split(/(?<=\n)/);
  const skipped = Math.max(0, lines.length - Number(query.get('tailLines') ?? Infinity));
  return streamOf(Buffer.from(lines.slice(skipped).join('')));
}

export async function serveExec(
  pod: Pod,
  query: URLSearchParams,
  { webSocket }: TransportRequest,
  containers: Containers,
): Promise<object> {
  if (!containers.exec) throw noStandIn(pod, 'exec');
  const input = webSocket?.messages.filter(([channel]) => channel === ExecChannel.stdin) ?? [];
  const stdin = Buffer.concat(input.map((message) => message.subarray(1))).toString();
  const asked = { container: containerOf(pod, query), command: query.getAll('command'), stdin };
  const { stdout = '', stderr = '', exitCode = 0 } = await containers.exec(pod, asked);
  const causes = [{ reason: 'ExitCode', message: String(exitCode) }];
  const status = exitCode === 0 ? { status: 'Success' } : { status: 'Failure', details: { causes } };
  const on = (channel: number, text: string): Buffer =>
    Buffer.concat([Buffer.of(channel), Buffer.from(text)]);
  return streamOf(
    on(ExecChannel.stdout, stdout),
    on(ExecChannel.stderr, stderr),
    on(ExecChannel.status, JSON.stringify(status)),
  );
}
