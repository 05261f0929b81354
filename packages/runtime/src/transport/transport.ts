import type { Hook } from '../hook';

export interface WebSocketRequest {
  readonly protocols: readonly string[];
  /** Sent once it is open. */
  readonly messages: readonly Uint8Array[];
}

export interface TransportRequest {
  readonly method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Escaped, and with its query. */
  readonly path: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string;
  /** Makes it a handshake. If the answer is 101, each chunk of its body is one message. */
  readonly webSocket?: WebSocketRequest;
  /** Aborts the request and the reading of its body. */
  readonly signal: AbortSignal;
  /** Called at the last moment before any byte is sent. If it throws, none is. */
  readonly permit?: () => void;
  /** Stops the caller's timeout during a wait that is not the server's doing, such as for a person to log in. */
  readonly untimed?: <T>(wait: Promise<T>) => Promise<T>;
}

export interface TransportResponse {
  readonly status: number;
  /** By lower-case name. */
  readonly headers: Readonly<Record<string, string | readonly string[] | undefined>>;
  readonly body: AsyncIterable<Uint8Array>;
}

/** Carries one request to the API server, once. Retries and timeouts are the caller's. */
export interface Transport {
  /** `host:port`, for metrics and messages. */
  readonly host: string;
  /** True for a real server, to which a stream and pages make a difference. */
  readonly isRemote?: boolean;
  /** With its scheme. */
  readonly origin?: string;
  send(request: TransportRequest): Promise<TransportResponse>;
  /** Forgets cached credentials after a 401. False means that asking again could not give new ones. */
  refreshCredentials?(): boolean;
  /** Closes pooled connections, which are suspect once one of them has timed out. */
  closeIdleConnections?(): void;
  close?(): void;
}

/** Around each request, retries included. The response's body has yet to be read. */
export type RequestHook = Hook<TransportRequest, TransportResponse>;
