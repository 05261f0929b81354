import { ConfigMap, Pod, Secret } from '../kind/built-in';
import { pass, scriptedConnection, status, useFakeTimers } from './scripted-transport.fixture';
import { ConnectionError, TimeoutError } from '../errors';
import { KubeClient } from './kube-client';

useFakeTimers();

const name = { name: 'a', namespace: 'ns' };
const stored = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { ...name, uid: 'u', resourceVersion: '1' } };

/** Starts a call, and gives its result or its error. */
async function calling(call, options) {
  const script = scriptedConnection(options);
  const result = call(new KubeClient(script.connection, 'test')).catch((error) => error);
  await pass();
  return { ...script, result };
}
const creating = (options) =>
  calling((client) => client.create(ConfigMap.manifest({ metadata: name })), options);

it('honours Retry-After, for a write too', async () => {
  const { last, requests, result } = await creating();
  await last().reply(status(429), 429, { 'retry-after': '3' });
  await pass(2999);
  expect(requests).toHaveLength(1);
  await pass(1);
  await last().reply(stored);
  expect(await result).toEqual(stored);
});

it('gives up after ten retries', async () => {
  const { last, requests, result } = await creating();
  while (last().isOpen)
    await last()
      .reply(status(503), 503, { 'retry-after': '1' })
      .then(() => pass(1000));
  expect([(await result).code, requests.length]).toEqual([503, 11]);
});

it('does not retry a failure without Retry-After', async () => {
  const { last, requests, result } = await creating();
  await last().reply(status(500, 'InternalError'));
  expect([(await result).reason, requests.length]).toEqual(['InternalError', 1]);
});

it('never resends a write whose connection broke', async () => {
  const { last, requests, result } = await creating();
  await last().reset();
  await pass(60_000);
  expect([await result, requests.length]).toEqual([expect.any(ConnectionError), 1]);
});

it('resends a read whose connection broke, after a second', async () => {
  const { last, result } = await calling((client) => client.get(ConfigMap, name));
  await last().reset();
  await pass(1000);
  await last().reply(stored);
  expect(await result).toEqual(stored);
});

it.each([
  ['before the response', () => undefined],
  ['in the middle of it', (request) => request.write('{"kind":')],
])('times out %s, and drops pooled connections', async (_, begin) => {
  const closeIdleConnections = jest.fn();
  const { last, result } = await creating({ transport: { closeIdleConnections } });
  await begin(last());
  await pass(30_000);
  expect(await result).toBeInstanceOf(TimeoutError);
  expect([last().isOpen, closeIdleConnections.mock.calls.length, jest.getTimerCount()]).toEqual([
    false,
    1,
    0,
  ]);
});

it("rejects with the signal's reason, also while it waits to retry", async () => {
  const abort = new AbortController();
  const { last, result } = await calling((client) => client.list(Pod, { signal: abort.signal }));
  await last().reply(status(429), 429, { 'retry-after': '30' });
  abort.abort(new Error('enough'));
  expect([(await result).message, jest.getTimerCount()]).toEqual(['enough', 0]);
});

it('tries fresh credentials once after a 401', async () => {
  const { last, requests, result } = await creating({ transport: { refreshCredentials: () => true } });
  await last().reply(status(401));
  await last().reply(status(401));
  expect([(await result).code, requests.length]).toEqual([401, 2]);
});

it('logs each API warning once', async () => {
  const { last, logs } = await calling(async (client) => [
    await client.get(ConfigMap, name),
    await client.get(ConfigMap, name),
  ]);
  const headers = { warning: ['299 - "unknown field \\"x\\""'] };
  await last().reply(stored, 200, headers);
  await last().reply(stored, 200, headers);
  expect(logs.map(({ warning }) => warning)).toEqual(['unknown field "x"']);
});

it.each(['..', 'a/b', 'a%2Fb'])('refuses the name %j, which would reach another path', async (bad) => {
  const { requests, result } = await calling((client) => client.delete(Pod, { name: bad, namespace: 'ns' }));
  expect([(await result).message, requests]).toEqual([expect.stringContaining('is not a name'), []]);
});

it('keeps a name with a query in it a name', async () => {
  const { last } = await calling((client) => client.get(Pod, { name: 'a?watch=1#', namespace: 'ns' }));
  expect([last().path, last().query]).toEqual(['/api/v1/namespaces/ns/pods/a%3Fwatch%3D1%23', {}]);
});

it("withholds the server's message when it may quote a Secret", async () => {
  const { last, result } = await calling((client) => client.patch(Secret, name, { data: { a: 'hunter2' } }));
  const causes = [{ field: 'patch', reason: 'FieldValueInvalid', message: 'hunter2' }];
  await last().reply({ ...status(422, 'Invalid', 'Invalid value: hunter2'), details: { causes } });
  const error = await result;
  expect(error.message).toContain('patch: FieldValueInvalid');
  expect(error.message + JSON.stringify(error)).not.toContain('hunter2');
});
