import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DefinedOperator } from './defined-operator';

const folder = mkdtempSync(join(tmpdir(), 'evenkeel-config-'));
afterAll(() => rmSync(folder, { recursive: true }));

function read(content) {
  writeFileSync(join(folder, 'config.yaml'), content);
  return new DefinedOperator({ name: 'any', controllers: [] }).settings(
    { config: join(folder, 'config.yaml') },
    {},
  ).given;
}

const CLEAN = '# Ours\nlogLevel: debug\nshards: 2\n';

it.each([
  ['CR line ends', CLEAN.replaceAll('\n', '\r')],
  ['UTF-16', Buffer.from(`\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['a closing ---', `${CLEAN}---\n`],
  ['a comment in Latin-1', Buffer.from(`# café\n${CLEAN}`, 'latin1')],
])('reads a file with %s', (_, content) => {
  expect(read(content)).toEqual({ logLevel: 'debug', shards: 2 });
});

it('needs no quotes where text is meant', () => {
  expect(
    read('{ metricsBindAddress: 0, leaderElect: yes, namespace: no, watchNamespaces: [on, 007] }'),
  ).toEqual({
    metricsBindAddress: '0',
    leaderElect: true,
    namespace: 'no',
    watchNamespaces: ['on', '007'],
  });
});

it.each([
  ['line 4: the key shards is repeated', `${CLEAN}shards: 3`],
  ['line 5: expected one YAML document', `${CLEAN}---\nshards: 3`],
])('drops no setting in silence: %s', (message, content) => {
  expect(() => read(content)).toThrow(message);
});
