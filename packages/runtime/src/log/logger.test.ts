import { Writable } from 'node:stream';
import { createLogger } from './logger';

function capture(format, write) {
  return new Promise<string>((resolve) => {
    write(createLogger({ format, stream: new Writable({ write: (chunk) => resolve(String(chunk)) }) }));
  });
}

describe('createLogger', () => {
  it("writes JSON with the child's fields, and an error with its causes", async () => {
    const error = new Error('outer', { cause: new Error('inner') });
    const line = await capture('json', (log) => log.child({ controller: 'site' }).warn('Failed', { error }));
    expect(JSON.parse(line)).toMatchObject({
      level: 'warn',
      message: 'Failed',
      controller: 'site',
      error: 'outer: inner',
    });
  });

  it("keeps a user's text on one line, without terminal codes", async () => {
    const line = await capture('text', (log) => log.info('a\nERROR forged \x1b[2J', { name: 'b\nc' }));
    expect(line.slice(13)).toBe('INFO  a\\nERROR forged \\x1b[2J name="b\\nc"\n');
  });

  it.each([
    ['a proxy password', 'via http://me:hunter2@proxy:3128', {}],
    ['a password with an @', 'via http://me:a@hunter2@proxy', {}],
    ['a header', 'sent Bearer hunter2hunter2hunter2', {}],
    ['a JWT', 'x', { error: new Error('bad eyJhbGciOiJSUzI1.hunter2.sig') }],
    ['a token field', 'x', { user: { accessToken: 'hunter2' } }],
    [
      "a Secret's data",
      'x',
      { objects: [{ kind: 'Secret', data: { a: 'hunter2' }, stringData: { b: 'hunter2' } }] },
    ],
    [
      "kubectl's copy",
      'x',
      { annotations: { 'kubectl.kubernetes.io/last-applied-configuration': 'hunter2' } },
    ],
    ['a private key', '-----BEGIN EC PRIVATE KEY-----\nhunter2\n-----END EC PRIVATE KEY-----', {}],
  ])('hides %s', async (_, message, fields) => {
    const line = await capture('json', (log) => log.info(message, fields));
    expect(line).toContain('[redacted]');
    expect(line).not.toContain('hunter2');
  });

  it('survives a cycle', async () => {
    const cycle = { self: undefined };
    cycle.self = cycle;
    expect(await capture('json', (log) => log.info('x', { cycle }))).toContain('[too deep]');
  });
});
