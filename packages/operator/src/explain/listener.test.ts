import { connect } from 'node:net';
import { listen } from './listener';
import { newSocket } from './local-sockets';
import { MAX_ANSWER_BYTES, MAX_QUESTION_BYTES, readLine, toLine } from './protocol';

let stop: () => void;
afterEach(() => stop());

async function serving(respond) {
  const { path, remove } = newSocket('listener-test', { getCurrentCluster: () => undefined });
  const close = await listen({ path }, respond, { warn() {} });
  stop = () => [close(), remove()];
  return async (line = toLine({})) => {
    const socket = connect(path);
    socket.write(line);
    return JSON.parse(await readLine(socket, MAX_ANSWER_BYTES)).refusal;
  };
}

test('it answers one question at a time, lets eight wait and refuses the next', async () => {
  let [running, most] = [0, 0];
  let open;
  const gate = new Promise((resolve) => (open = resolve));
  const ask = await serving(async () => {
    most = Math.max(most, ++running);
    await gate;
    running--;
    return {};
  });
  const answers = Array.from({ length: 9 }, () => ask());
  expect(await Promise.race(answers)).toBe('busy');
  open();
  expect((await Promise.all(answers)).filter(Boolean)).toEqual(['busy']);
  expect([most, await ask()]).toEqual([1, undefined]);
});

test.each([
  ['too long', toLine({ token: 'x'.repeat(MAX_QUESTION_BYTES) })],
  ['HTTP', `POST / HTTP/1.1\r\n\r\n${toLine({})}`],
  ['of another release', '{"version":0}\n'],
])('a question that is %s gets no further', async (_, line) => {
  const respond = jest.fn(async () => ({}));
  const ask = await serving(respond);
  expect([await ask(line), await ask()]).toEqual(['failed', undefined]);
  expect(respond).toHaveBeenCalledTimes(1);
});
