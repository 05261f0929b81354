import type { IncomingMessage } from 'node:http';
import type { Connection } from '../client/connection';
import type { Kind } from '../kind/kind';
import { isRecord, type JsonRecord, stringAt, tryParseJson, valueAt } from '../object/json';
import {
  type Reply,
  type Route,
  type RunningServer,
  startServer,
  type TlsSource,
} from '../server/http-server';
import { sleep } from '../time/clock';
import { type Duration, parseDuration } from '../value/duration';
import { admit, type Verdict } from './admit';
import { CONVERSION_PATH, convertAll } from './conversion-review';
import { isAtUnknownVersion } from './other-versions';
import { type DefinedWebhook, definedWebhooks, type Webhook } from './webhook';

/** The webhooks that a manager serves, and where. */
export interface AdmissionOptions {
  readonly webhooks: readonly Webhook[];
  /** `host:port`, or `:port` for every interface. */
  readonly address: string;
  readonly tls: TlsSource;
  /** How long to keep serving after a stop begins, while a Service's endpoints catch up. Default: 0. */
  readonly stopDelay?: Duration;
  /** Kinds with `versions`, for which it is also the conversion webhook, at `/convert`. */
  readonly converts?: readonly Kind[];
  /** Whether to admit a request at this path that no webhook here handles, since a later release added its rule. Default: no. */
  readonly admitsUnknown?: (path: string) => boolean;
}

/** Room for an object and its old version, each at the API server's own limit. */
const MAX_BODY_BYTES = 7 * 1024 * 1024;
const LATENCY_SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10];

const refusal = (status: number, cause: string): Reply => ({ status, body: `${cause}\n` });

function readBody(request: IncomingMessage): Promise<string | Reply> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= MAX_BODY_BYTES) chunks.push(chunk);
      else chunks.length = 0;
    });
    // An oversized body is read to its end and dropped, or the client would see a reset and not the refusal.
    request.on('end', () =>
      resolve(
        size > MAX_BODY_BYTES
          ? refusal(413, `the body exceeds ${MAX_BODY_BYTES} bytes`)
          : Buffer.concat(chunks).toString(),
      ),
    );
    request.on('close', () => resolve(refusal(400, 'the body is incomplete')));
  });
}

async function judge(
  webhooks: readonly DefinedWebhook[],
  request: JsonRecord,
  connection: Connection,
  admitsUnknown: boolean,
): Promise<Verdict> {
  for (const webhook of webhooks) {
    const verdict = await admit(webhook, request, connection);
    if (verdict) return verdict;
  }
  // A rule of ours must not go unasked because its kind has gained a version.
  if (admitsUnknown && !webhooks.some(({ kinds }) => isAtUnknownVersion(request, kinds)))
    return { allowed: true };
  const what = `${stringAt(request, 'operation') ?? ''} of ${stringAt(request, 'resource', 'resource') ?? ''}`;
  return {
    allowed: false,
    status: { code: 400, message: `this webhook does not handle ${what}; its configuration is out of date` },
  };
}

type Respond = (request: JsonRecord) => object | Promise<object>;

async function review(incoming: IncomingMessage, expected: string, respond: Respond): Promise<Reply> {
  if (incoming.method !== 'POST') return refusal(405, 'expected POST');
  if (!incoming.headers['content-type']?.startsWith('application/json'))
    return refusal(415, 'expected application/json');
  const text = await readBody(incoming);
  if (typeof text !== 'string') return text;

  const body = tryParseJson(text);
  const [apiVersion, kind, request] = [
    stringAt(body, 'apiVersion'),
    stringAt(body, 'kind'),
    valueAt(body, 'request'),
  ];
  const uid = stringAt(request, 'uid');
  if (kind !== expected || !isRecord(request) || !uid)
    return refusal(400, `expected ${expected} with a request`);
  const response = { uid, ...(await respond(request)) };
  // A denial is a successful review, so it is a 200 too.
  return {
    status: 200,
    contentType: 'application/json',
    body: JSON.stringify({ apiVersion, kind, response }),
  };
}

export async function startAdmissionServer(
  options: AdmissionOptions,
  connection: Connection,
): Promise<RunningServer> {
  const { env } = connection;
  const webhooks = definedWebhooks(options.webhooks);
  const stopDelayMs = parseDuration(options.stopDelay ?? 0);
  const requests = env.metrics.counter({
    name: 'controller_runtime_webhook_requests_total',
    help: 'Admission requests, by HTTP status.',
    labelNames: ['webhook', 'code'],
  });
  const latency = env.metrics.histogram({
    name: 'controller_runtime_webhook_latency_seconds',
    help: 'Time per admission request.',
    labelNames: ['webhook'],
    buckets: LATENCY_SECONDS,
  });
  const routeFor = (path: string, kind: string, respond: Respond): Route => {
    return async (incoming) => {
      const startedAt = env.clock.monotonic();
      const reply = await review(incoming, kind, respond);
      requests.inc({ webhook: path, code: reply.status });
      latency.observe({ webhook: path }, (env.clock.monotonic() - startedAt) / 1000);
      return reply;
    };
  };

  const admitsUnknown = (path: string): boolean => options.admitsUnknown?.(path) ?? false;
  const judging = (path: string): Route => {
    const candidates = webhooks.filter((webhook) => webhook.path === path);
    return routeFor(path, 'AdmissionReview', (request) =>
      judge(candidates, request, connection, admitsUnknown(path)),
    );
  };
  const routes = new Map(webhooks.map(({ path }) => [path, judging(path)]));
  const conversions = (options.converts ?? []).flatMap(({ conversion }) => conversion ?? []);
  if (conversions.length > 0) {
    if (routes.has(CONVERSION_PATH)) throw new TypeError(`The path ${CONVERSION_PATH} is for conversion`);
    const respond: Respond = (request) => convertAll(conversions, request, env.log);
    routes.set(CONVERSION_PATH, routeFor(CONVERSION_PATH, 'ConversionReview', respond));
  }
  const get = (path: string): Route | undefined =>
    routes.get(path) ?? (admitsUnknown(path) ? judging(path) : undefined);
  const server = await startServer({ ...options, purpose: 'admission', routes: { get } }, env);
  // Rules that went by a wrong guess at a plural match nothing, in silence. Discovery logs it.
  const closing = new AbortController();
  const kinds = new Set(webhooks.flatMap((webhook) => webhook.kinds));
  void Promise.allSettled([...kinds].map((kind) => connection.discovery.correct(kind, closing.signal)));
  const close = async (): Promise<void> => {
    closing.abort();
    server.sendAway();
    if (stopDelayMs > 0) await sleep(env.clock, stopDelayMs, new AbortController().signal);
    await server.close();
  };
  return { ...server, close };
}
