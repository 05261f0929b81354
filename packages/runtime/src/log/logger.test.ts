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

  it('survives an error whose message is no text, and a field that throws', async () => {
    const error = Object.assign(new Error(), { message: { code: 7 } });
    expect(await capture('json', (log) => log.error('x', { error }))).toContain('code: 7');
    const fields = {
      get broken() {
        throw new Error('no value');
      },
    };
    expect(await capture('json', (log) => log.error('Still logged', fields))).toContain('Still logged');
  });

  it('cuts short an object with many ways back to itself, as a socket has', async () => {
    const tangle = {};
    for (const key of 'abcdefgh') tangle[key] = tangle;
    expect(await capture('json', (log) => log.info('x', { tangle }))).toContain('[too large]');
  });

  it('gets through text that is made to slow the search for tokens', async () => {
    const text = 'eyJ-'.repeat(250_000);
    expect(await capture('json', (log) => log.info(text))).toContain('eyJ-eyJ-');
  });

  it('survives a cycle', async () => {
    const cycle = { self: undefined };
    cycle.self = cycle;
    expect(await capture('json', (log) => log.info('x', { cycle }))).toContain('[too deep]');
  });
});
