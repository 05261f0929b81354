import { execFileSync } from 'node:child_process';
import { changeDirectory, expanding, literal } from './shell';

const sh = (script: string) =>
  execFileSync('/bin/sh', ['-c', script], { encoding: 'utf8', env: { HOME: '/', NAME: 'two  words' } });
const AWKWARD = `it's "a" \\ \`echo no\` $(echo no) \${NAME:-$(echo no)} $1 * ; #\n!`;

it('keeps text as text', () => {
  expect(sh(`printf %s ${literal(`${AWKWARD} $NAME`)}`)).toBe(`${AWKWARD} $NAME`);
});

it('expands variables and nothing else', () => {
  expect(sh(`printf %s ${expanding(`${AWKWARD} $NAME \${NAME} \${UNSET:-/a}`)}`)).toBe(
    `${AWKWARD} two  words two  words /a`,
  );
});

it.each(['~', '"$HOME"', "'/'"])('changes to the directory %s', (path) => {
  expect(sh(`${changeDirectory(path)} && pwd`)).toBe('/\n');
});
