import { styleText } from 'node:util';
import { type Host, oneLine, wrap } from '../command-line/host';
import type { Row } from './board';

type Style = 'bold' | 'dim' | 'green' | 'yellow' | 'red' | 'cyan';

const STATE_STYLES: Partial<Record<string, Style>> = {
  Ready: 'green',
  Running: 'green',
  Installed: 'green',
  Starting: 'yellow',
  Failing: 'red',
  Failed: 'red',
  Error: 'red',
};
const MARGIN = '  ';
const NAME_WIDTH = 18;
const STATE_WIDTH = 10;
const NARROWEST_MESSAGE = 30;

/** What `dev` prints. It only ever appends, so that it reads as well in a CI log as on a terminal. */
export class Screen {
  private readonly startedAt: number;
  private readonly hasColour: boolean;

  constructor(
    private readonly host: Pick<Host, 'stdout' | 'env'>,
    private readonly now: () => number = () => performance.now(),
  ) {
    this.startedAt = now();
    this.hasColour = host.stdout.isTTY === true && !host.env.NO_COLOR;
  }

  heading(text: string): void {
    this.host.stdout.write(`\n${this.paint('bold', text)}\n`);
  }

  paragraph(text: string): void {
    this.line('');
    this.hanging('', 0, text);
  }

  commands(lines: readonly string[]): void {
    for (const line of lines) this.line(this.paint('cyan', line));
  }

  step(text: string): void {
    this.line(`${this.paint('dim', this.elapsed())}${oneLine(text)}`);
  }

  change(row: Row): void {
    const time = this.elapsed();
    this.row(this.paint('dim', time), time.length, row);
  }

  table(rows: readonly (Row & { readonly asIntended: boolean })[]): void {
    this.line(this.paint('dim', `  ${'NAME'.padEnd(NAME_WIDTH)}${'STATE'.padEnd(STATE_WIDTH)}MESSAGE`));
    for (const row of rows)
      this.row(row.asIntended ? this.paint('green', '✓ ') : this.paint('red', '✗ '), 2, row);
  }

  private row(lead: string, leadWidth: number, row: Row): void {
    // On a terminal, a long name gets a line of its own, and the columns stay where they are.
    if (this.host.stdout.columns && row.name.length >= NAME_WIDTH) {
      this.line(`${lead}${row.name}`);
      this.row(' '.repeat(leadWidth), leadWidth, { ...row, name: '' });
      return;
    }
    const name = `${row.name} `.padEnd(NAME_WIDTH);
    const state = `${oneLine(row.state)} `.padEnd(STATE_WIDTH);
    const painted = this.paint(STATE_STYLES[row.state] ?? 'dim', state);
    this.hanging(`${lead}${name}${painted}`, leadWidth + name.length + state.length, row.message);
  }

  /** On a terminal, long text wraps under its own first word. Elsewhere it stays one line, for `grep`. */
  private hanging(lead: string, leadWidth: number, text: string): void {
    const room = (this.host.stdout.columns || Infinity) - MARGIN.length - leadWidth - 1;
    const lines = wrap(oneLine(text), room < NARROWEST_MESSAGE ? Infinity : room);
    lines.forEach((line, index) => this.line(`${index === 0 ? lead : ' '.repeat(leadWidth)}${line}`));
  }

  private elapsed(): string {
    return `${((this.now() - this.startedAt) / 1000).toFixed(1)}s  `.padStart(8);
  }

  private line(text: string): void {
    this.host.stdout.write(`${`${MARGIN}${text}`.trimEnd()}\n`);
  }

  private paint(style: Style, text: string): string {
    return this.hasColour ? styleText(style, text) : text;
  }
}
