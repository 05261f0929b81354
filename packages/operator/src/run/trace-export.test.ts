import { ConfigMap, defineController, Secret, sleep } from '@evenkeel/runtime';
import { createTestCluster } from '@evenkeel/testing';
import { context, trace } from '@opentelemetry/api';
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-node';
import { protocolAskedFor } from './trace-export';

const ENDPOINT = { OTEL_EXPORTER_OTLP_ENDPOINT: 'http://127.0.0.1:1' };

test.each([
  [{}, undefined],
  [{ OTEL_SERVICE_NAME: 'a', OTEL_EXPORTER_OTLP_ENDPOINT: '' }, undefined],
  [ENDPOINT, 'http/protobuf'],
  [{ OTEL_TRACES_EXPORTER: 'console, otlp', OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: 'http/json' }, 'http/json'],
  [{ ...ENDPOINT, OTEL_TRACES_EXPORTER: 'none' }, undefined],
  [{ ...ENDPOINT, OTEL_SDK_DISABLED: 'TRUE' }, undefined],
])('the variables %j ask for %s', (env, protocol) => {
  expect(protocolAskedFor(env, undefined)).toBe(protocol);
});

test('gRPC gets a warning', () => {
  const warn = jest.fn();
  expect(protocolAskedFor({ ...ENDPOINT, OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' }, { warn })).toBeUndefined();
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('not grpc'));
});

describe('with an SDK registered', () => {
  const exporter = new InMemorySpanExporter();
  const metadata = { namespace: 'default', name: 'a' };
  const spansNamed = (name) => exporter.getFinishedSpans().filter((span) => span.name === name);
  const idOf = (span) => span.spanContext().spanId;

  beforeAll(() => new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register());
  afterEach(() => exporter.reset());
  afterAll(() => [trace, context].forEach((api) => api.disable()));

  function clusterWith(reconcile, ...others) {
    const first = defineController({ name: 'first', for: Secret, writes: [ConfigMap], reconcile });
    const cluster = createTestCluster({ controllers: [first, ...others], allowErrors: true });
    cluster.seed(Secret.manifest({ metadata }));
    return cluster;
  }

  test("a reconcile is a span around the user's and the requests', and its id is in logs and headers", async () => {
    const cluster = clusterWith(async (_, { client, log }) => {
      await trace.getTracer('user').startActiveSpan('step', async (span) => {
        await client.apply(ConfigMap.manifest({ metadata }));
        span.end();
      });
      log.info('Done');
      throw new RangeError('too far');
    });
    const handle = jest.spyOn(cluster.driver.server, 'handle');
    await cluster.settle();

    const [request, step, reconcile] = exporter.getFinishedSpans();
    const { traceId } = reconcile.spanContext();
    expect([request, step].map((span) => span.parentSpanContext.spanId)).toEqual([step, reconcile].map(idOf));
    expect(reconcile).toMatchObject({
      name: 'reconcile first',
      status: { code: 2, message: 'too far' },
      attributes: {
        'k8s.namespace.name': 'default',
        'evenkeel.object.name': 'a',
        'error.type': 'RangeError',
      },
    });
    expect(request).toMatchObject({
      name: 'PATCH /api/v1/namespaces/{namespace}/configmaps/{name}',
      attributes: { 'http.request.method': 'PATCH', 'http.response.status_code': expect.any(Number) },
    });
    expect(handle.mock.calls.flatMap(([{ headers }]) => headers.traceparent ?? [])).toEqual([
      `00-${traceId}-${idOf(request)}-01`,
    ]);
    const lines = cluster.logs.filter(({ fields }) => fields.trace_id === traceId);
    expect(lines.map(({ message }) => message)).toEqual(['Done', 'Reconcile failed', 'Reconciled']);
  });

  test('it links to the reconcile whose write woke it, though that one ends later, and to no other', async () => {
    const second = defineController({ name: 'second', for: ConfigMap, reconcile() {} });
    const cluster = clusterWith(async (_, { client, clock, signal }) => {
      await client.apply(ConfigMap.manifest({ metadata }));
      await sleep(clock, 1000, signal);
    }, second);
    await cluster.advance('2s');
    await cluster.create(ConfigMap.manifest({ metadata: { ...metadata, name: 'unrelated' } }));
    await cluster.settle();
    const links = spansNamed('reconcile second').map((span) => span.links.map((link) => link.context.spanId));
    expect(links).toEqual([[idOf(spansNamed('reconcile first')[0])], []]);
  });
});
