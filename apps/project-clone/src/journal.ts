export const ERROR_LOG = 'project-clone-errors.log';

/** The log of one run. It is kept, because after a failure a copy goes where the user will see it. */
export class Journal {
  hasErrors = false;
  private readonly lines: string[] = [];

  constructor(private readonly print: (line: string) => void) {}

  note(message: string): void {
    const line = message
      .replace(/(\w:\/\/)[^\s/]*@/g, '$1***@')
      .replace(/(\w:\/\/[^\s?]*\?)[^\s']+/g, '$1***')
      .replace(/\s*\p{Cc}[\s\p{Cc}]*/gu, ' ')
      .trim();
    this.lines.push(line);
    this.print(line);
  }

  error(message: string): void {
    this.hasErrors = true;
    this.note(`Error: ${message}`);
  }

  text(): string {
    return `${this.lines.join('\n')}\n`;
  }
}
