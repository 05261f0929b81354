import { Board } from './board';
import { shellWord } from '../command-line/shell-word';
import { Screen } from './screen';

const row = { name: 'dw/a', state: 'Failed', message: '', isFinal: true };

function shown(message: string, columns?: number, name = row.name) {
  let text = '';
  const stdout = { write: (more: string) => (text += more), columns };
  new Screen({ stdout, env: {} }, () => 0).change({ ...row, name, message });
  return text;
}

test("a workspace's message cannot steer the terminal or pose as another line", () => {
  expect(shown('one\n\x1b[2Jtwo')).toBe('    0.0s  dw/a              Failed    one [2Jtwo\n');
});

test('on a terminal, a long message wraps under its first word', () => {
  expect(shown('a rather long message that needs a second line', 70).split('\n')).toEqual([
    '    0.0s  dw/a              Failed    a rather long message that',
    '                                      needs a second line',
    '',
  ]);
});

test('on a terminal, a long name does not push the columns aside', () => {
  expect(shown('why', 70, 'dw/a-name-that-is-long').split('\n')).toEqual([
    '    0.0s  dw/a-name-that-is-long',
    '                            Failed    why',
    '',
  ]);
});

test('a path is quoted only if a shell needs that', () => {
  expect(['/tmp/a-1', "/it's $HOME"].map(shellWord)).toEqual(['/tmp/a-1', "'/it'\\''s $HOME'"]);
});

test('the board shows each change once, and a failure for another cause is not as intended', async () => {
  const onChange = jest.fn();
  const board = new Board(onChange);
  const expected = { ...row, message: 'FailedScheduling' };
  const settled = board.settled([expected], new AbortController().signal);
  board.update({ ...row, message: 'FailedMount' });
  board.update({ ...row, message: 'FailedMount' });
  await settled;
  expect([onChange.mock.calls.length, board.meets(expected)]).toEqual([1, false]);
});
