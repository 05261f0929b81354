import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

test('the fuzzer finds no bytes on which our parser and JSON.parse differ', () => {
  const report = execFileSync(process.execPath, [join(__dirname, 'json.js'), '5000'], { encoding: 'utf8' });
  expect(report).toMatch(/^No difference in 5000 runs; \d{3,} inputs/);
});
