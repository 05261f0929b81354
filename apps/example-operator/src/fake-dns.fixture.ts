import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { DnsRecord } from './dns';

export type FakeDns = Awaited<ReturnType<typeof startFakeDns>>;

/** A DNS provider's API on loopback. It gives a host to one record at a time. */
export async function startFakeDns() {
  const records = new Map<string, DnsRecord>();
  const state = { isDown: false };
  const server = createServer(async (request, response) => {
    const id = request.url?.replace('/records/', '') ?? '';
    if (state.isDown) return response.writeHead(503).end('down for maintenance');
    if (request.method === 'DELETE') return response.writeHead(records.delete(id) ? 204 : 404).end();
    const record = (await json(request)) as DnsRecord;
    if ([...records].some(([other, { host }]) => other !== id && host === record.host))
      return response.writeHead(409).end(`${record.host} is taken`);
    records.set(id, record);
    return response.writeHead(204).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(state, {
    records,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async stop() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  });
}
