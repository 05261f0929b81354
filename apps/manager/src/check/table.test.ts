import { formatTable } from './table';

const finding = { name: 'a', check: 'c', reason: 'R', message: 'It is stuck', advice: 'Free it.' };

test('a finding is one line, whatever its text holds', () => {
  const hostile = { ...finding, name: 'longer', age: '2h', detail: 'one\n\u001b[2Jtwo' };
  expect(formatTable('NODE', [finding, hostile]).split('\n')).toEqual([
    'NODE     FINDING                    AGE   NEXT STEP',
    'a        It is stuck                -     Free it.',
    'longer   It is stuck (one [2Jtwo)   2h    Free it.',
    '',
  ]);
});

test('on a terminal the texts wrap, and no word is lost', () => {
  const table = formatTable(
    'NODE',
    [{ ...finding, message: 'stuck '.repeat(30), advice: 'free '.repeat(40) }],
    80,
  );
  expect(Math.max(...table.split('\n').map((line) => line.length))).toBeLessThan(80);
  expect([table.match(/stuck/g)?.length, table.match(/free/g)?.length]).toEqual([30, 40]);
});
