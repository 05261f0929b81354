import type { NodesReport } from '@evenkeel/inflight-check-controller';
import { oneLine } from '../host';

const GAP = '   ';
const NARROWEST_TEXT = 24;

function wrap(text: string, width: number): string[] {
  return text.length <= width
    ? [text]
    : (text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, 'g')) ?? []);
}

function widest(cells: readonly string[]): number {
  return cells.reduce((width, cell) => Math.max(width, cell.length), 0);
}

/** On a terminal of this many columns the two texts wrap. Elsewhere a finding is one line, for `grep`. */
export function formatTable(findings: NodesReport['findings'], columns = Infinity): string {
  const rows = [
    ['NODE', 'FINDING', 'AGE', 'NEXT STEP'],
    ...findings.map(({ node, message, detail, age = '-', advice }) =>
      [node, detail ? `${message} (${detail})` : message, age, advice].map(oneLine),
    ),
  ];
  const fixed = widest(rows.map(([node = '']) => node)) + widest(rows.map(([, , age = '']) => age));
  const room = Math.floor((columns - fixed - 3 * GAP.length - 1) / 2);
  const lines = rows.flatMap(([node = '', finding = '', age = '', advice = '']) => {
    const texts = [finding, advice].map((text) => wrap(text, room < NARROWEST_TEXT ? Infinity : room));
    const cells = [[node], texts[0] ?? [], [age], texts[1] ?? []];
    const height = Math.max(...cells.map(({ length }) => length));
    return Array.from({ length: height }, (_, line) => cells.map((cell) => cell[line] ?? ''));
  });
  const widths = [0, 1, 2].map((column) => widest(lines.map((line) => line[column] ?? '')));
  const padded = lines.map((line) => line.map((cell, column) => cell.padEnd(widths[column] ?? 0)));
  return padded.map((line) => `${line.join(GAP).trimEnd()}\n`).join('');
}
