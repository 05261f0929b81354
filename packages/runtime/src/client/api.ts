import { LRUCache } from 'lru-cache';
import type { Environment } from '../environment';
import { withHooks } from '../hook';
import { isError, messageOf } from '../log/error-message';
import { tryParseJson } from '../object/json';
import { sleep } from '../time/clock';
import { AbortScope } from '../time/scope';
import { SLICE_MS } from '../time/slices';
import type { RequestHook, Transport, TransportRequest, TransportResponse } from '../transport/transport';
import { formatDuration } from '../value/duration';
import { jsonAsYaml } from '../codec/json-as-yaml';
import { type ApiError, ConnectionError, EvictionRefusedError, TimeoutError } from '../errors';
import { errorFromStatus } from './classify-error';
import { type Query, withQuery } from './paths';

export interface ApiRequest extends Pick<TransportRequest, 'method' | 'path' | 'permit' | 'webSocket'> {
  readonly query?: Query;
  readonly body?: unknown;
  readonly contentType?: string;
  readonly accept?: string;
  readonly signal?: AbortSignal;
  /** The longest silence to tolerate, asked anew after each chunk. Default: the request timeout. */
  readonly idleLimit?: () => number;
}

type BodyReader<T> = (body: AsyncIterable<Uint8Array>) => Promise<T>;

const MAX_RETRIES = 10;
const MAX_RETRY_AFTER_MS = 60_000;
const MAX_READ_RETRIES = 2;
const READ_RETRY_DELAY_MS = 1000;
/** A timer that is right to within this share is left running, since most chunks come in a rush. */
const TIMER_SLACK = 0.001;
const MAX_BODY_BYTES = 500 * 1024 * 1024;

async function readText(body: AsyncIterable<Uint8Array>): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) throw new RangeError(`the response exceeds ${MAX_BODY_BYTES} bytes`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks, size).toString();
}

async function readJson(body: AsyncIterable<Uint8Array>): Promise<unknown> {
  const value = tryParseJson(await readText(body));
  if (value === undefined) throw new ConnectionError('the response is cut short or is not JSON');
  return value;
}

function headerValues({ headers }: TransportResponse, name: string): readonly string[] {
  return [headers[name] ?? []].flat();
}

function wasBroken(error: unknown): boolean {
  const cause = error instanceof ConnectionError ? error.cause : undefined;
  return isError(cause) && 'code' in cause && (cause.code === 'ECONNRESET' || cause.code === 'EPIPE');
}

/** The rules of talking to an API server: timeouts, what may be sent again, errors, warnings. */
export class Api {
  private readonly carry: Transport['send'];
  private readonly seenWarnings = new LRUCache<string, true>({ max: 1000 });

  constructor(
    readonly transport: Transport,
    readonly env: Environment,
    hooks: readonly RequestHook[],
  ) {
    this.carry = withHooks(hooks, (request) => transport.send(request));
  }

  json(request: ApiRequest): Promise<unknown> {
    return this.read(request, readJson);
  }

  /** A GET starts over when its connection breaks. A write does not, since it may have happened. */
  async read<T>(request: ApiRequest, read: BodyReader<T>): Promise<T> {
    for (let retries = 0; ; retries++) {
      try {
        return await this.stream(request, read);
      } catch (error) {
        if (request.method !== 'GET' || !wasBroken(error) || retries === MAX_READ_RETRIES) throw error;
        await this.pause(READ_RETRY_DELAY_MS, request);
      }
    }
  }

  /** Hands a successful response's body to `read`. Sends again only when the server asks for it. */
  async stream<T>(request: ApiRequest, read: BodyReader<T>): Promise<T> {
    for (let retries = 0; ; retries++) {
      const outcome = await this.attempt(request, read);
      if ('value' in outcome) return outcome.value;
      const { error, retryAfterMs } = outcome;
      if (error.code === 401 && this.transport.refreshCredentials?.() && retries === 0) continue;
      if (retryAfterMs === undefined || retries === MAX_RETRIES) throw error;
      await this.pause(retryAfterMs, request);
    }
  }

  close(): void {
    this.transport.close?.();
  }

  private async pause(delayMs: number, { signal = new AbortController().signal }: ApiRequest): Promise<void> {
    await sleep(this.env.clock, delayMs, signal);
    signal.throwIfAborted();
  }

  private async attempt<T>(
    request: ApiRequest,
    read: BodyReader<T>,
  ): Promise<{ value: T } | { error: ApiError; retryAfterMs?: number }> {
    request.signal?.throwIfAborted();
    const scope = new AbortScope(request.signal);
    try {
      const response = await this.send(request, scope);
      // Silence counts again once the body is read.
      scope.clearDeadline();
      const isSuccess = request.webSocket
        ? response.status === 101
        : response.status >= 200 && response.status < 300;
      // A refusal is short, however patient the request.
      const body = this.guarded(
        response.body,
        isSuccess ? request : { ...request, idleLimit: undefined },
        scope,
      );
      if (isSuccess) return { value: await read(body) };

      const error = errorFromStatus(response.status, tryParseJson(await readText(body)), request);
      const [seconds = ''] = headerValues(response, 'retry-after');
      const mayRetry = (response.status === 429 || response.status >= 500) && /^\d+$/.test(seconds);
      // A budget may refuse for hours, which is for the caller to wait out.
      return mayRetry && !(error instanceof EvictionRefusedError)
        ? { error, retryAfterMs: Math.min(Number(seconds) * 1000, MAX_RETRY_AFTER_MS) }
        : { error };
    } finally {
      scope.close();
    }
  }

  private async send(request: ApiRequest, scope: AbortScope): Promise<TransportResponse> {
    const { method, contentType = 'application/json' } = request;
    // The server may pass a handshake on to the kubelet, which refuses any narrower one.
    const accept = request.accept ?? (request.webSocket ? '*/*' : 'application/json');
    const json = request.body === undefined ? undefined : JSON.stringify(request.body);
    const body = json && contentType.endsWith('yaml') ? jsonAsYaml(json) : json;
    const permit = (): void => {
      try {
        request.permit?.();
      } catch (refusal) {
        // As the abort reason it reaches the caller as itself, not as a broken connection.
        if (isError(refusal)) scope.abort(refusal);
        throw refusal;
      }
    };
    permit();
    this.limitSilence(request, scope, this.env.timing.requestTimeout);

    try {
      const response = await this.carry({
        method,
        body,
        permit,
        webSocket: request.webSocket,
        path: withQuery(request.path, request.query),
        headers: {
          accept,
          'user-agent': 'evenkeel',
          ...(body !== undefined && { 'content-type': contentType }),
        },
        signal: scope.signal,
        untimed: (wait) => {
          scope.clearDeadline();
          return wait.finally(() => {
            if (!scope.signal.aborted) this.limitSilence(request, scope, this.env.timing.requestTimeout);
          });
        },
      });
      this.logWarnings(response);
      return response;
    } catch (error) {
      throw this.failure(error, request, scope);
    }
  }

  private async *guarded(
    body: AsyncIterable<Uint8Array>,
    request: ApiRequest,
    scope: AbortScope,
  ): AsyncIterable<Uint8Array> {
    const { clock, timing } = this.env;
    let [busyMs, dueAt] = [0, -Infinity];
    const restartTimer = (now: number): void => {
      const limitMs = request.idleLimit?.() ?? timing.requestTimeout;
      if (Math.abs(now + limitMs - dueAt) < limitMs * TIMER_SLACK) return;
      dueAt = now + limitMs;
      this.limitSilence(request, scope, limitMs);
    };
    try {
      restartTimer(clock.monotonic());
      for await (const chunk of body) {
        const startedAt = clock.monotonic();
        yield chunk;
        const now = clock.monotonic();
        restartTimer(now);
        busyMs += now - startedAt;
        // Node reads megabytes from a busy socket before it looks at timers.
        if (busyMs < SLICE_MS) continue;
        busyMs = 0;
        await sleep(clock, 0, scope.signal);
      }
    } catch (error) {
      throw this.failure(error, request, scope);
    }
    scope.signal.throwIfAborted();
  }

  private limitSilence({ method, path }: ApiRequest, scope: AbortScope, limitMs: number): void {
    scope.abortAfter(this.env.clock, limitMs, () => {
      this.transport.closeIdleConnections?.();
      return new TimeoutError(
        `${method} ${path}: ${this.transport.host} was silent for ${formatDuration(limitMs)}`,
      );
    });
  }

  private failure(error: unknown, { method, path }: ApiRequest, { signal }: AbortScope): unknown {
    if (signal.aborted) return signal.reason;
    return new ConnectionError(`${method} ${path} on ${this.transport.host} failed: ${messageOf(error)}`, {
      cause: error,
    });
  }

  private logWarnings(response: TransportResponse): void {
    for (const header of headerValues(response, 'warning')) {
      const warning = /^299 \S+ "(.*)"/.exec(header)?.[1]?.replace(/\\(.)/g, '$1');
      if (!warning || this.seenWarnings.get(warning)) continue;
      this.seenWarnings.set(warning, true);
      this.env.log.warn('The API server warns', { warning });
    }
  }
}
