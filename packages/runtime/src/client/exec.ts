import { ApiError, ConnectionError } from '../errors';
import { Pod } from '../kind/built-in';
import { isList, listAt, stringAt, tryParseJson } from '../object/json';
import { keyOf, nameOf, type ObjectRef } from '../object/object';
import type { WebSocketRequest } from '../transport/transport';
import type { ExecOptions, ExecResult } from './client';
import type { Requests } from './requests';
import { Output } from './container-output';

/** The first byte of each message. */
export const Channel = { stdin: 0, stdout: 1, stderr: 2, status: 3, close: 255 } as const;
const INPUT_MESSAGE_BYTES = 32 * 1024;

function webSocketFor(stdin: ExecOptions['stdin']): WebSocketRequest {
  if (stdin === undefined) return { protocols: ['v5.channel.k8s.io', 'v4.channel.k8s.io'], messages: [] };
  const input = Buffer.from(stdin);
  const messages: Uint8Array[] = [];
  for (let start = 0; start < input.length; start += INPUT_MESSAGE_BYTES)
    messages.push(
      Buffer.concat([Buffer.of(Channel.stdin), input.subarray(start, start + INPUT_MESSAGE_BYTES)]),
    );
  // Only v5 can end the input, for which the command may wait.
  return {
    protocols: ['v5.channel.k8s.io'],
    messages: [...messages, Buffer.of(Channel.close, Channel.stdin)],
  };
}

function exitCodeIn(status: unknown, what: string): number {
  if (status === undefined)
    throw new ConnectionError(`the connection closed before ${what} had ended; it may have run`);
  if (stringAt(status, 'status') === 'Success') return 0;
  const cause = listAt(status, 'details', 'causes').find((entry) => stringAt(entry, 'reason') === 'ExitCode');
  const exitCode = Number(stringAt(cause, 'message'));
  if (Number.isInteger(exitCode)) return exitCode;
  throw new ApiError(`${what} failed: ${stringAt(status, 'message') ?? ''}`, 500, stringAt(status, 'reason'));
}

export async function exec(
  requests: Requests,
  pod: ObjectRef,
  command: readonly string[],
  options: ExecOptions,
): Promise<ExecResult> {
  if (!isList(command) || !command[0] || command.some((word) => typeof word !== 'string'))
    throw new TypeError("a command is a list of the program and its arguments, such as ['ls', '-l']");
  const { container, stdin, maxBytes } = options;
  const { policy, connection } = requests;
  // Without its arguments, which may be secret.
  const what = `the command in Pod ${keyOf(nameOf(pod))}`;
  const stdout = new Output(`the stdout of ${what}`, maxBytes);
  const stderr = new Output(`the stderr of ${what}`, maxBytes);
  const status = new Output(`the status of ${what}`);
  const outputs: Partial<Record<number, Output>> = {
    [Channel.stdout]: stdout,
    [Channel.stderr]: stderr,
    [Channel.status]: status,
  };
  const collect = async (messages: AsyncIterable<Uint8Array>): Promise<void> => {
    for await (const message of messages) outputs[message[0] ?? -1]?.add(message.subarray(1));
  };

  const action = { kind: Pod, verb: 'get', ...nameOf(pod), subresource: 'exec' } as const;
  // A WebSocket opens with a GET, but Kubernetes asks for `create` as well from 1.35.
  policy?.access.authorize({ ...action, verb: 'create' });
  await requests.perform(action, options, (request) => {
    // Not by `read`, which would run the command again after a broken connection.
    const running = connection.api.stream(
      {
        ...request,
        query: { command, container, stdin: stdin !== undefined, stdout: true, stderr: true },
        webSocket: webSocketFor(stdin),
        permit: () => policy?.permit(),
        idleLimit: () => Infinity,
      },
      collect,
    );
    return policy?.track?.(running) ?? running;
  });
  return {
    exitCode: exitCodeIn(tryParseJson(status.take()), what),
    stdout: stdout.take(),
    stderr: stderr.take(),
  };
}
