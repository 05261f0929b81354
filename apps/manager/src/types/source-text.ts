// A CRD is a stranger's text. All of it that reaches the printed module goes through one of these.

/** What ends a line, steers a terminal, or makes code read otherwise than it runs. */
const HIDDEN = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;
const MAX_NAME = 120;

const escaped = (text: string): string =>
  text.replace(HIDDEN, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

export function literal(value: string | number | boolean): string {
  return escaped(JSON.stringify(value));
}

export function propertyName(name: string): string {
  return /^[a-z_$][\w$]*$/i.test(name) ? name : literal(name);
}

/** One name from any words. It starts with a capital, so it is no keyword. */
export function typeName(...words: string[]): string {
  const parts = words.flatMap((word) => word.slice(0, MAX_NAME).match(/[a-z\d]+/gi) ?? []);
  const name = parts.map((part) => part.charAt(0).toUpperCase() + part.slice(1)).join('');
  return (/^[A-Z]/.test(name) ? name : `Kind${name}`).slice(0, MAX_NAME);
}

/** With its line break, or empty. Tags are defused, since the compiler obeys some. */
export function docComment(text: unknown, indent = ''): string {
  if (typeof text !== 'string' || text.trim() === '') return '';
  const lines = text
    .trim()
    .replaceAll('*/', '*\\/')
    .replace(/(?<!\w)@|@(?=internal)/g, '&#64;')
    .split(/\r\n?|\n/)
    .map((line) => ` ${escaped(line.replaceAll('\t', '  '))}`.trimEnd());
  const body =
    lines.length === 1
      ? lines.join('')
      : `${lines.map((line) => `\n${indent} *${line}`).join('')}\n${indent}`;
  return `${indent}/**${body} */\n`;
}
