import { createReadStream } from 'node:fs';
import { type Host, oneLine } from '@evenkeel/operator/internal';
import { jsonEqual, messageOf, readYaml } from '@evenkeel/runtime';
import type { Command } from 'commander';
import { type Definition, definitionsIn } from './definitions';
import { moduleOf } from './module';

const MAX_BYTES = 16 * 2 ** 20;

async function readBytes(file: string): Promise<Buffer> {
  const input: AsyncIterable<Buffer> = file === '-' ? process.stdin : createReadStream(file);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of input) {
    chunks.push(chunk);
    if ((size += chunk.length) > MAX_BYTES) throw new RangeError('it is larger than 16 MiB');
  }
  return Buffer.concat(chunks);
}

async function readDefinitions(file: string): Promise<Definition[]> {
  try {
    return readYaml(await readBytes(file)).flatMap(definitionsIn);
  } catch (cause) {
    throw new Error(`${file}: ${messageOf(cause)}`, { cause });
  }
}

async function printTypes(files: readonly string[], { stdout, stderr }: Host): Promise<void> {
  const warn = (text: string): unknown => stderr.write(`evenkeel: warning: ${oneLine(text)}\n`);
  const byName = new Map<string, Definition>();
  for (const file of files) {
    for (const definition of await readDefinitions(file)) {
      const { name, versions } = definition;
      if (!jsonEqual(byName.get(name) ?? definition, definition))
        warn(`${file}: ${name} replaces an earlier definition`);
      if (versions.length === 0) warn(`${file}: ${name} serves no version`);
      byName.set(name, definition);
    }
  }
  const served = [...byName.values()].filter(({ versions }) => versions.length > 0);
  if (served.length === 0)
    throw new Error(`${files.join(', ')}: found no CustomResourceDefinition that serves a version`);
  stdout.write(moduleOf(served));
}

export function addTypesCommand(program: Command, host: Host): void {
  program
    .command('types')
    .description('print a TypeScript module with a typed kind for each version that the CRDs serve')
    .argument(
      '<file...>',
      'YAML or JSON that holds CRDs, among other objects or in a List; - is standard input',
    )
    .action((files: string[]) => printTypes(files, host));
}
