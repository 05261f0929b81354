import { pass, scriptedConnection, status, useFakeTimers } from './scripted-transport.fixture';
import { systemClock } from '../time/clock';
import { listAll } from './list-pages';

useFakeTimers();

const head = (version, token) =>
  `{"metadata":${JSON.stringify({ resourceVersion: version, continue: token })},"items":[`;

async function startListing({ keep = (item) => item, ...options } = {}) {
  const script = scriptedConnection(options);
  const listing = listAll(script.connection.api, { path: '/things' }, keep);
  listing.catch(() => undefined);
  await pass();
  return { ...script, listing, tokens: () => script.requests.map(({ query }) => query.continue) };
}

async function finish(request, text) {
  await request.write(`${text}]}`);
  await request.end();
}

it('asks for one page ahead, hands items over as they arrive, and keeps their order', async () => {
  const keep = jest.fn((item) => item);
  const { requests, listing, tokens } = await startListing({ keep });
  await requests[0].write(`${head('5', 'second')}1,`);
  expect(keep.mock.calls).toEqual([[1]]);
  await finish(requests[1], `${head('5', 'third')}3`);
  expect(tokens()).toEqual([undefined, 'second']);
  await finish(requests[0], '2');
  await finish(requests[2], `${head('5')}4`);
  expect(await listing).toEqual({ items: [1, 2, 3, 4], version: '5' });
});

it('follows a token that comes after the items, as in lists of custom resources', async () => {
  const { last, listing, tokens } = await startListing();
  await last().reply({ items: [1], metadata: { resourceVersion: '5', continue: 'second' } });
  await last().reply({ items: null, metadata: { resourceVersion: '5' } });
  expect([await listing, tokens()]).toEqual([{ items: [1], version: '5' }, [undefined, 'second']]);
});

it('never mixes two snapshots when the first page is read again', async () => {
  const { requests, last, listing } = await startListing();
  await requests[0].write(`${head('5', 'of-5')}"old",`);
  await finish(requests[1], `${head('5')}"old"`);
  await requests[0].reset();
  await pass(1000);
  await finish(last(), `${head('6', 'of-6')}1`);
  expect(last().query.continue).toBe('of-6');
  await finish(last(), `${head('6')}2`);
  expect(await listing).toEqual({ items: [1, 2], version: '6' });
});

it('fails with the page ahead, and cancels it when an earlier one fails', async () => {
  const first = await startListing();
  await first.requests[0].write(`${head('5', 'second')}1,`);
  await first.requests[1].reply(status(403, 'Forbidden'));
  await finish(first.requests[0], '2');
  await expect(first.listing).rejects.toMatchObject({ code: 403 });

  const second = await startListing();
  await second.requests[0].write(`${head('5', 'second')}1,`);
  await second.requests[0].end();
  await expect(second.listing).rejects.toThrow('cut short');
  expect(second.requests[1].isOpen).toBe(false);
});

it('lets timers run while chunks keep coming', async () => {
  let [workMs, seenByTimer] = [0, undefined];
  async function* body() {
    yield Buffer.from(head('5'));
    setTimeout(() => (seenByTimer = workMs));
    for (let item = 0; item < 100; item++) yield Buffer.from('1,');
    yield Buffer.from('1]}');
  }
  const { listing } = await startListing({
    keep: () => ++workMs,
    clock: { ...systemClock, monotonic: () => workMs },
    transport: { send: async () => ({ status: 200, headers: {}, body: body() }) },
  });
  await pass(100);
  expect((await listing).items).toHaveLength(101);
  expect(seenByTimer).toBeLessThan(30);
});

it("does not take a projection's SyntaxError for a broken response", async () => {
  const { last, listing, requests } = await startListing({ keep: JSON.parse });
  await last().reply({ items: ['not JSON'] });
  await pass(10_000);
  expect(requests).toHaveLength(1);
  await expect(listing).rejects.toMatchObject({ name: 'SyntaxError' });
});

it('drops the page that it has asked for ahead when the snapshot expires', async () => {
  const { requests, last, listing } = await startListing();
  await finish(requests[0], `${head('5', 'second')}1`);
  await requests[1].write(`${head('5', 'third')}2,`);
  await requests[2].write(head('5'));
  await requests[1].reset();
  await pass(1000);
  await last().reply(status(410, 'Expired'));
  await finish(last(), `${head('6')}1`);
  expect([(await listing).version, requests[2].signal.aborted]).toEqual(['6', true]);
});
