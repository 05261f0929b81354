import { once } from 'node:events';
import * as http from 'node:http';
import * as https from 'node:https';
import * as net from 'node:net';
import { gzipSync } from 'node:zlib';

/** A name that only the proxies here can resolve. */
export const HIDDEN_NAME = 'cluster.invalid';

/** Servers and proxies on loopback. `seen` lists what reached any of them, in order. */
export class Servers {
  readonly seen = [];
  private readonly servers = [];
  private readonly sockets = new Set();

  /** Answers with a Namespace. Below `/STATUS/PORT` it redirects to that port. Without a pair it speaks plain HTTP. */
  api(name, pair) {
    const answer = ({ url, headers, socket }, response) => {
      const { authorization, 'accept-encoding': encoding, 'impersonate-user': as } = headers;
      const peer = socket.getPeerCertificate?.().subject?.CN;
      this.seen.push({ at: name, url, authorization, encoding, as, peer });
      const [, status, port, rest] = /^\/(30\d)\/(\d+)(.*)/.exec(url) ?? [];
      if (status) return response.writeHead(+status, { location: `https://127.0.0.1:${port}${rest}` }).end();
      const body = JSON.stringify({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'a' } });
      if (encoding !== 'gzip') return response.end(body);
      return response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(body));
    };
    const tls = { ...pair, requestCert: true, rejectUnauthorized: false };
    return this.listen(pair ? https.createServer(tls, answer) : http.createServer(answer));
  }

  /** Tunnels to the port that was asked for, on loopback whatever the host. */
  proxy(pair) {
    const note = ({ method, url, headers }) =>
      this.seen.push({ at: 'proxy', method, url, login: headers['proxy-authorization'] });
    const server = (pair ? https.createServer(pair) : http.createServer())
      .on('connect', (request, socket) => {
        note(request);
        this.tunnel(socket, request.url.split(':')[1], 'HTTP/1.1 200 OK\r\n\r\n');
      })
      .on('request', (request, response) => {
        note(request);
        const { port, pathname: path } = new URL(request.url);
        http.get({ host: '127.0.0.1', port, path, agent: false }, (answer) => answer.pipe(response));
      });
    return this.listen(server);
  }

  /** SOCKS 5 without a login, for targets given by name. */
  socks() {
    const serve = async (socket) => {
      await once(socket, 'data');
      socket.write(Buffer.of(5, 0));
      const [request] = await once(socket, 'data');
      this.seen.push({ at: 'socks', host: request.subarray(5, -2).toString() });
      this.tunnel(socket, request.readUInt16BE(request.length - 2), Buffer.of(5, 0, 0, 1, 0, 0, 0, 0, 0, 0));
    };
    return this.listen(net.createServer(serve));
  }

  close() {
    for (const server of this.servers) server.close();
    for (const socket of this.sockets) socket.destroy();
  }

  private tunnel(socket, port, greeting) {
    const upstream = this.track(net.connect(Number(port), '127.0.0.1', () => socket.write(greeting)));
    this.track(socket).pipe(upstream).pipe(socket);
  }

  private track(socket) {
    this.sockets.add(socket);
    return socket.on('error', () => socket.destroy());
  }

  private async listen(server) {
    this.servers.push(server.on('connection', (socket) => this.track(socket)));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return server.address().port;
  }
}
