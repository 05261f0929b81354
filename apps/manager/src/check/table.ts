import { oneLine, wrap } from '@evenkeel/operator/internal';

const GAP = '   ';
const NARROWEST_TEXT = 24;

/** One finding, and the name of what it is about. */
export interface Row {
  readonly name: string;
  readonly message: string;
  readonly detail?: string;
  readonly age?: string;
  readonly advice: string;
}

function widest(cells: readonly string[]): number {
  return cells.reduce((width, cell) => Math.max(width, cell.length), 0);
}

/** On a terminal of this many columns the two texts wrap. Elsewhere a finding is one line, for `grep`. */
export function formatTable(heading: string, findings: readonly Row[], columns = Infinity): string {
  const rows = [
    [heading, 'FINDING', 'AGE', 'NEXT STEP'],
    ...findings.map(({ name, message, detail, age = '-', advice }) =>
      [name, detail ? `${message} (${detail})` : message, age, advice].map(oneLine),
    ),
  ];
  const fixed = widest(rows.map(([name = '']) => name)) + widest(rows.map(([, , age = '']) => age));
  const room = Math.floor((columns - fixed - 3 * GAP.length - 1) / 2);
  const lines = rows.flatMap(([name = '', finding = '', age = '', advice = '']) => {
    const texts = [finding, advice].map((text) => wrap(text, room < NARROWEST_TEXT ? Infinity : room));
    const cells = [[name], texts[0] ?? [], [age], texts[1] ?? []];
    const height = Math.max(...cells.map(({ length }) => length));
    return Array.from({ length: height }, (_, line) => cells.map((cell) => cell[line] ?? ''));
  });
  const widths = [0, 1, 2].map((column) => widest(lines.map((line) => line[column] ?? '')));
  const padded = lines.map((line) => line.map((cell, column) => cell.padEnd(widths[column] ?? 0)));
  return padded.map((line) => `${line.join(GAP).trimEnd()}\n`).join('');
}
