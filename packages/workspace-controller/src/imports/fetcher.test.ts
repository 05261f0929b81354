import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { download, type DownloadOptions } from './download';
import { createImportFetcher, type ImportOptions } from './fetcher';

const request = { signal: new AbortController().signal, now: 0 };

describe('which addresses are allowed', () => {
  // Nothing here can connect: both DNS and the request are replaced.
  function attempt(url: string, addresses: string[], more: Partial<DownloadOptions> = {}) {
    const get = jest.fn(more.get ?? (async () => ({ status: 200, body: 'ok' })));
    const limits = { allowLoopback: false, maxBytes: 100, maxRedirects: 2, signal: request.signal };
    return { get, result: download(url, { ...limits, resolve: async () => addresses, ...more, get }) };
  }

  it.each([
    ['169.254.7.7', 'link-local'],
    ['::ffff:169.254.7.7', 'link-local'],
    ['::ffff:a9fe:707', 'link-local'],
    ['64:ff9b::a9fe:707', 'link-local'],
    ['fe80::7%eth0', 'link-local'],
    ['fd00:ec2::7', 'cloud metadata'],
    ['127.8.8.8', 'loopback'],
    ['::1', 'loopback'],
    ['::ffff:127.0.0.1', 'loopback'],
    ['0.0.0.0', 'loopback'],
    ['::', 'loopback'],
  ])('refuses a name with %s among its addresses', async (address, kind) => {
    const { get, result } = attempt('https://registry.test/', ['192.0.2.1', address]);
    await expect(result).rejects.toThrow(`is a ${kind} address`);
    expect(get).not.toHaveBeenCalled();
  });

  it.each(['http://0x7f.1/', 'http://2130706433/', 'http://[::1]/'])('sees through %s', async (url) => {
    await expect(attempt(url, ['192.0.2.1']).result).rejects.toThrow('loopback');
  });

  it('allows loopback on request, but never link-local', async () => {
    await expect(
      attempt('http://a.test/', ['127.0.0.1'], { allowLoopback: true }).result,
    ).resolves.toMatchObject({ body: 'ok' });
    await expect(attempt('http://a.test/', ['169.254.7.7'], { allowLoopback: true }).result).rejects.toThrow(
      'link-local',
    );
  });

  it('connects to the addresses that it checked', async () => {
    const { get, result } = attempt('http://a.test/', ['10.0.0.7']);
    await result;
    expect(get.mock.calls[0]?.[1].addresses).toEqual(['10.0.0.7']);
  });

  it.each([
    ['http://inner.test/', 'link-local'],
    ['file:///devfile.yaml', 'redirects to something that is not an http or https URL'],
  ])('checks a redirect to %s', async (location, message) => {
    const { get, result } = attempt('http://outer.test/', [], {
      resolve: async (host) => [host === 'outer.test' ? '192.0.2.1' : '169.254.7.7'],
      get: async () => ({ status: 302, location }),
    });
    await expect(result).rejects.toThrow(message);
    expect(get).toHaveBeenCalledTimes(1);
  });

  it.each(['file:///devfile.yaml', 'ftp://a.test/', 'devfile.yaml'])('refuses %s', async (url) => {
    await expect(attempt(url, []).result).rejects.toThrow('it is not an http or https URL');
  });

  it('applies the rule behind a proxy too', async () => {
    const { result } = attempt('http://a.test/', ['169.254.7.7'], {
      proxy: { httpProxy: 'http://proxy.test' },
    });
    await expect(result).rejects.toThrow('link-local');
  });
});

describe('against a server', () => {
  const servers: Server[] = [];
  afterEach(() => {
    for (const server of servers.splice(0)) server.close().closeAllConnections();
  });

  async function serve(listener: RequestListener) {
    const server = createServer(listener).listen(0, '127.0.0.1');
    servers.push(server);
    await once(server, 'listening');
    return (server.address() as AddressInfo).port;
  }
  const urlOf = async (listener: RequestListener) => `http://registry.test:${await serve(listener)}/a`;
  const fetcher = (options?: ImportOptions) =>
    createImportFetcher({ allowLoopback: true, resolve: async () => ['127.0.0.1'], ...options });

  it('follows a redirect', async () => {
    const url = await urlOf((req, res) =>
      req.url === '/a' ? res.writeHead(302, { location: '/b' }).end() : res.end('é'),
    );
    await expect(fetcher().fetch(url, request)).resolves.toBe('é');
  });

  it('refuses loopback by default', async () => {
    const url = await urlOf((_req, res) => res.end());
    await expect(fetcher({ allowLoopback: undefined }).fetch(url, request)).rejects.toThrow('loopback');
  });

  it('reports the status, and hides a password', async () => {
    const url = await urlOf((_req, res) => res.writeHead(404).end());
    await expect(fetcher().fetch(url.replace('//', '//me:secret@'), request)).rejects.toThrow(
      `could not fetch file from ${url.replace('//', '//***@')}: got status 404`,
    );
  });

  it('limits redirects', async () => {
    const url = await urlOf((_req, res) => res.writeHead(307, { location: '/a' }).end());
    await expect(fetcher().fetch(url, request)).rejects.toThrow(
      `failed to fetch file from ${url}: it redirects more than the limit of 5 times`,
    );
  });

  it('stops reading at the size limit', async () => {
    const url = await urlOf((_req, res) => res.write('x'.repeat(2000)));
    await expect(fetcher({ maxBytes: 1000 }).fetch(url, request)).rejects.toThrow(
      'larger than the limit of 1000 bytes',
    );
  });

  it('limits the time of a body and of a look-up that never end', async () => {
    const url = await urlOf((_req, res) => res.write('x'));
    await expect(fetcher({ timeout: 50 }).fetch(url, request)).rejects.toThrow(
      'longer than the limit of 50ms',
    );
    await expect(
      fetcher({ timeout: 5, resolve: () => new Promise(() => {}) }).fetch(url, request),
    ).rejects.toThrow('limit of 5ms');
  });

  it('does not take a cut-off body for the file', async () => {
    const url = await urlOf((_req, res) =>
      res.writeHead(200, { 'content-length': 9 }).write('x', () => res.destroy()),
    );
    await expect(fetcher().fetch(url, request)).rejects.toThrow('failed to fetch file');
  });

  it("ends with the caller's reason when the caller gives up", async () => {
    const caller = new AbortController();
    const url = await urlOf(() => caller.abort(new Error('stopping')));
    await expect(fetcher().fetch(url, { ...request, signal: caller.signal })).rejects.toThrow(/^stopping$/);
  });

  it('uses the proxy, also for a name that only the proxy knows, unless the host is exempt', async () => {
    const httpProxy = `http://127.0.0.1:${await serve((req, res) => res.end(`proxied ${req.url}`))}`;
    const url = await urlOf((_req, res) => res.end('direct'));
    const blind = fetcher({ resolve: () => Promise.reject(new Error('no such host')) });
    await expect(blind.fetch(url, { ...request, proxy: { httpProxy } })).resolves.toBe(`proxied ${url}`);
    await expect(fetcher().fetch(url, { ...request, proxy: { httpProxy, noProxy: '.test' } })).resolves.toBe(
      'direct',
    );
  });

  it("uses the manager's proxy, unless the configuration has another or exempts the host", async () => {
    const proxyNamed = async (name: string) => `127.0.0.1:${await serve((_req, res) => res.end(name))}`;
    const url = await urlOf((_req, res) => res.end('direct'));
    const imports = fetcher({ proxy: { httpProxy: await proxyNamed('own'), noProxy: '.svc' } });
    const configured = [
      undefined,
      { httpProxy: await proxyNamed('other') },
      { noProxy: '.test' },
      { httpProxy: '' },
    ];
    const answers = await Promise.all(configured.map((proxy) => imports.fetch(url, { ...request, proxy })));
    expect(answers).toEqual(['own', 'other', 'direct', 'direct']);
  });
});

it('reuses an answer within its scope and its time, and never a failure', async () => {
  let calls = 0;
  const imports = createImportFetcher({
    cacheFor: '1m',
    fetch: async () => (++calls === 1 ? Promise.reject(new Error('down')) : `answer ${calls}`),
  });
  const fetch = (scope: string, now: number) =>
    imports.fetch('https://registry.test/', { ...request, scope, now });
  await expect(fetch('first', 0)).rejects.toThrow('failed to fetch file from https://registry.test/: down');
  expect([await fetch('first', 0), await fetch('first', 59_999)]).toEqual(['answer 2', 'answer 2']);
  expect([await fetch('second', 0), await fetch('first', 60_000)]).toEqual(['answer 3', 'answer 4']);
});
