import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { readObjects } from '@evenkeel/devfile/internal';
import { type Host, oneLine } from '@evenkeel/operator/internal';
import { type Manifest, messageOf, toYaml } from '@evenkeel/runtime';
import { previewWorkspace } from '@evenkeel/workspace-controller';
import { type Command, Option } from 'commander';
import { importsFrom } from '../controllers/workspace';
import { sceneOf, type SceneOptions } from './scene';

interface RenderFlags extends Pick<SceneOptions, 'namespace' | 'platform'> {
  readonly output: 'yaml' | 'json';
  readonly allowLoopback?: boolean;
}

const readBytes = (file: string): Promise<Buffer> => (file === '-' ? buffer(process.stdin) : readFile(file));

async function naming<T>(file: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw new Error(`${file}: ${messageOf(cause)}`, { cause });
  }
}

async function render(
  files: readonly string[],
  flags: RenderFlags,
  { env, stdout, stderr }: Host,
): Promise<void> {
  const warn = (file: string, warnings: readonly string[]): void => {
    for (const warning of warnings) stderr.write(`evenkeel: warning: ${oneLine(`${file}: ${warning}`)}\n`);
  };
  const inputs: Manifest[] = [];
  for (const file of files) {
    const { objects, warnings } = await naming(file, async () => readObjects(await readBytes(file)));
    warn(file, warnings);
    inputs.push(...objects);
  }
  const source = files.join(', ');
  const { objects, warnings } = await naming(source, () => {
    const scene = sceneOf(inputs, {
      ...flags,
      projectCloneImage: env.RELATED_IMAGE_project_clone || undefined,
    });
    const imports = { ...importsFrom(env), allowLoopback: flags.allowLoopback };
    return previewWorkspace(scene.workspace, { ...scene, imports });
  });
  warn(source, warnings);
  const list = { apiVersion: 'v1', kind: 'List', items: objects };
  stdout.write(
    flags.output === 'json'
      ? `${JSON.stringify(list, undefined, 2)}\n`
      : objects.map((object) => toYaml(object, { sortKeys: true })).join('---\n'),
  );
}

export function addRenderCommand(program: Command, host: Host): void {
  program
    .command('render')
    .description('print the objects that a devfile or DevWorkspace would become, with no cluster')
    .argument(
      '<file...>',
      'the devfile or DevWorkspace, and any templates, configuration and automounts; - is standard input',
    )
    .option('-n, --namespace <name>', 'for objects that name none', 'default')
    .addOption(
      new Option('--platform <name>', 'whose defaults apply')
        .choices(['kubernetes', 'openshift'])
        .default('kubernetes'),
    )
    .addOption(new Option('-o, --output <format>', 'how to print').choices(['yaml', 'json']).default('yaml'))
    .option('--allow-loopback', 'let imports come from this machine')
    .action((files: string[], flags: RenderFlags) => render(files, flags, host));
}
