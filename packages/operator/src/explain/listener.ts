import { once } from 'node:events';
import { createServer, type ListenOptions, type Socket } from 'node:net';
import { setTimeout as pause } from 'node:timers/promises';
import type { Logger } from '@evenkeel/runtime';
import { tryParseJson } from '@evenkeel/runtime/internal';
import {
  type Answer,
  isMessage,
  MAX_QUESTION_BYTES,
  type Question,
  readLine,
  toLine,
  VERSION,
} from './protocol';

const MAX_QUESTIONS = 8;
const MAX_CONNECTION_MS = 30_000;
/** Each answer may cost requests in the operator's name, which its controllers must not have to wait behind. */
const PAUSE_MS = 50;

/** Answers each connection's one question, one at a time. Resolves to what closes it. */
export async function listen(
  where: ListenOptions,
  respond: (question: Question) => Promise<Answer>,
  log: Logger,
): Promise<() => void> {
  const sockets = new Set<Socket>();
  let questions = 0;
  let turn: Promise<unknown> = Promise.resolve();

  async function serve(socket: Socket): Promise<Answer> {
    const line = await readLine(socket.iterator({ destroyOnReturn: false }), MAX_QUESTION_BYTES);
    if (line === undefined) return { refusal: 'failed' };
    if (questions === MAX_QUESTIONS) return { refusal: 'busy' };
    questions++;
    const answer = turn.then(async (): Promise<Answer> => {
      const question = socket.destroyed ? undefined : tryParseJson(line);
      return isMessage(question) && question.version === VERSION ? respond(question) : { refusal: 'failed' };
    });
    const rest = (): Promise<void> => pause(PAUSE_MS, undefined, { ref: false });
    turn = answer.then(rest, rest);
    return answer.finally(() => questions--);
  }

  const server = createServer({ allowHalfOpen: true }, (socket) => {
    const timer = setTimeout(() => socket.destroy(), MAX_CONNECTION_MS);
    sockets.add(socket);
    socket.on('error', () => undefined);
    socket.on('close', () => {
      clearTimeout(timer);
      sockets.delete(socket);
    });
    void serve(socket)
      .catch((error: unknown): Answer => {
        log.warn('Cannot answer `explain`', { error });
        return { refusal: 'failed' };
      })
      .then((reply) => socket.resume().end(toLine(reply)));
  });
  // The rest are for saying that it is busy.
  server.maxConnections = 2 * MAX_QUESTIONS;
  await once(server.listen(where), 'listening');
  server.on('error', (error) => log.warn('Cannot answer `explain`', { error }));
  return () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
}
