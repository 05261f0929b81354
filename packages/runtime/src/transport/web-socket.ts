import type { ClientRequest, IncomingMessage, RequestOptions } from 'node:http';
import { loadWs } from '../libraries/lazy';
import { isError } from '../log/error-message';
import { onAbort } from '../time/scope';
import type { WebSocketRequest } from './transport';

/** The answer to a handshake. It has no messages if the server refused. */
export interface Handshake {
  readonly response: IncomingMessage;
  readonly messages?: AsyncIterable<Uint8Array>;
}

/** Kubernetes sends 32 KiB at a time. */
const MAX_MESSAGE_BYTES = 16 * 1024 * 1024;

/** `dispatch` sends the handshake, so that it goes as any other request does. */
export function openWebSocket(
  url: string,
  options: RequestOptions,
  { protocols, messages: input }: WebSocketRequest,
  signal: AbortSignal,
  dispatch: (outgoing: ClientRequest, reject: (error: Error) => void) => void,
): Promise<Handshake> {
  const { WebSocket, createWebSocketStream } = loadWs();
  return new Promise((resolve, reject) => {
    const settings = {
      perMessageDeflate: false,
      maxPayload: MAX_MESSAGE_BYTES,
      finishRequest: (outgoing: ClientRequest) => dispatch(outgoing, reject),
    };
    const socket = new WebSocket(url, [...protocols], { ...options, ...settings });
    socket.on('error', reject);
    socket.on('unexpected-response', (_, response) => resolve({ response }));
    socket.on('upgrade', (response) => {
      socket.on('open', () => {
        const messages = createWebSocketStream(socket, { readableObjectMode: true });
        // Whoever reads it gets the error, but may not have begun.
        messages.on('error', () => undefined);
        const end = (reason: unknown): void => void messages.destroy(isError(reason) ? reason : undefined);
        messages.on('close', onAbort(signal, end));
        for (const message of input) socket.send(message);
        resolve({ response, messages });
      });
    });
  });
}
