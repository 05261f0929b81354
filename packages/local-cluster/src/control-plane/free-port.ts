import { randomInt } from 'node:crypto';
import { createServer } from 'node:net';
import { LocalClusterError } from '../errors';

// Below the range of outgoing connections, one of which could take the port while a server restarts.
const FIRST_PORT = 20_000;
const LAST_PORT = 29_999;
const ATTEMPTS = 200;

function isFree(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const server = createServer().once('error', () => resolve(false));
    server.listen(port, '127.0.0.1', () => server.close(() => resolve(true)));
  });
}

/** A loopback port that was free a moment ago. */
export async function freePort(): Promise<number> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const port = randomInt(FIRST_PORT, LAST_PORT + 1);
    if (await isFree(port)) return port;
  }
  throw new LocalClusterError(`found no free port on 127.0.0.1 between ${FIRST_PORT} and ${LAST_PORT}`);
}
