import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The examples of the testing guide, as the one TypeScript file that they make together. */
export function guideSource(): string {
  const guide = readFileSync(join(__dirname, '../../docs/testing.md'), 'utf8');
  return [...guide.matchAll(/^```ts\n(.*?)^```$/gms)].map(([, code]) => code).join('\n');
}
