import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { Chunks } from './chunks';

it('gives every byte in order, and pauses the stream while its reader lags', async () => {
  const stream = new PassThrough();
  const chunks = new Chunks(stream);
  const parts = Array.from({ length: 100 }, (_, i) => Buffer.alloc(10_000, i));
  const paused = once(stream, 'pause');
  for (const part of parts) stream.write(part);
  stream.end();
  await paused;
  expect((await buffer(chunks)).equals(Buffer.concat(parts))).toBe(true);
});

it.each([
  ['fails', new Error('reset'), 'reset'],
  ['closes before its end', undefined, 'broken off'],
])('throws if the stream %s', async (_, error, message) => {
  const stream = new PassThrough();
  const reading = buffer(new Chunks(stream));
  stream.write('some');
  stream.destroy(error);
  await expect(reading).rejects.toThrow(message);
});

it('destroys the stream if its reader leaves early', async () => {
  const stream = new PassThrough();
  stream.write('first');
  for await (const chunk of new Chunks(stream)) if (chunk.length > 0) break;
  expect(stream.destroyed).toBe(true);
});
