import fc from 'fast-check';
import { seeded } from '../seeded.fixture';
import { YamlDocument } from './yaml-document';
import { YamlError } from './yaml-parser';
import { toYaml } from './yaml-writer';

const read = (source, options?) => YamlDocument.parse(source, options)?.value();

const CLEAN = '# Mine\nname: é\nscript: |\n  one\n  two\n';
const utf16 = (text) => Buffer.from(text, 'utf16le');

it.each([
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['CR', CLEAN.replaceAll('\n', '\r')],
  ['a byte-order mark', Buffer.from(`\uFEFF${CLEAN}`)],
  ['UTF-16', utf16(`\uFEFF${CLEAN}`)],
  ['UTF-16, big-endian', utf16(`\uFEFF${CLEAN}`).swap16()],
  ['empty documents', `---\n---\n${CLEAN}...\n---\n`],
  ['a directive', `%YAML 1.1\n---\n${CLEAN}`],
  ['a comment in Latin-1', Buffer.concat([Buffer.from('# é\n', 'latin1'), Buffer.from(CLEAN)])],
])('reads a file with %s', (_, source) => {
  expect(read(source)).toEqual({ name: 'é', script: 'one\ntwo\n' });
});

it.each([
  ['line 2: the text is not UTF-8', Buffer.from(CLEAN, 'latin1')],
  ['line 1: the text is not UTF-8', utf16(CLEAN)],
  ['line 2: the key a is repeated', 'a: 1\na: 2'],
  ['line 3: expected one YAML document', 'a: 1\n---\nb: 2'],
  ['line 1: a number must be finite', 'a: .inf'],
  ['line 2: invalid YAML', 'a: 1\n]'],
])('refuses a file: %s', (message, source) => {
  expect(() => read(source)).toThrow(message);
});

it('keeps the spelling where text is meant', () => {
  const document = YamlDocument.parse('{ text: [0644, yes, 1.10, ~], other: [0644, yes, 1.10, ~] }');
  expect(document.value(([field]) => field === 'text')).toEqual({
    text: ['0644', 'yes', '1.10', null],
    other: [0o644, true, 1.1, null],
  });
});

it('gives JSON or an error with a line, whatever the text', () => {
  const marks = [
    ...'[]{},:-?#|>\'"\\%!\t\0 \n\n',
    ': ',
    '- ',
    '\n  ',
    'a',
    '1',
    '&a ',
    '*a',
    '<<: ',
    '---',
    '...',
    '!!int ',
  ];
  const limits = { documentSize: 1000, tokens: 40, nesting: 4, expandedSize: 200 };
  const property = fc.property(fc.string({ unit: fc.constantFrom(...marks), maxLength: 40 }), (text) => {
    let values;
    try {
      values = Array.from(YamlDocument.parseAll(text, { limits }), (document) => document.value());
    } catch (error) {
      return error instanceof YamlError && error.line >= 1 && error.line <= text.split('\n').length;
    }
    return JSON.stringify(read(toYaml(values))) === JSON.stringify(values);
  });
  fc.assert(property, seeded(2000));
});
