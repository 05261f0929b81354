import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readYaml } from '@evenkeel/runtime';
import { complaintsAbout, spawnManager } from '../support';

const filesIn = (folder: string) =>
  readdirSync(join(process.env.CONFORMANCE_DATA, folder), { recursive: true })
    .filter((file) => /\.(yaml|json)$/.test(file))
    .sort()
    .map((file) => join(process.env.CONFORMANCE_DATA, folder, file));

async function typesOf(files: string[]) {
  const command = spawnManager(['types', ...files]);
  expect([(await command.exited).code, command.stderr()]).toEqual([0, '']);
  return command.stdout();
}

test('the types of every published CRD compile, and fit the published samples', async () => {
  // The two files of CheCluster are releases of one CRD.
  const [oldChe, ...crds] = filesIn('upstream/crds');
  const [old, current] = await Promise.all([typesOf([oldChe]), typesOf(crds)]);
  const kindsIn = (source: string) => [...source.matchAll(/^export const (\w+)/gm)].map(([, name]) => name);
  expect(kindsIn(old)).toEqual(['CheCluster']);
  expect(kindsIn(current)).toEqual([
    'CheCluster',
    'CheClusterV1',
    'DevWorkspaceOperatorConfig',
    'DevWorkspaceRouting',
    'DevWorkspace',
    'DevWorkspaceV1alpha1',
    'DevWorkspaceTemplate',
    'DevWorkspaceTemplateV1alpha1',
    'NodeClaim',
    'NodePool',
    'Provisioner',
  ]);

  const samples = [
    ...filesIn('upstream/samples').flatMap((file) => readYaml(readFileSync(file))),
    ...filesIn('recorded/workspaces').flatMap((file) => {
      const { input, expected } = JSON.parse(readFileSync(file, 'utf8'));
      const made = Object.values(expected.objects ?? {}).map(({ kind, name, spec }) => ({
        kind,
        metadata: { name },
        spec,
      }));
      return [...input, ...made];
    }),
  ].filter(({ kind }) => kindsIn(current).includes(kind));
  expect(samples.length).toBeGreaterThan(30);
  const calls = samples.map(
    ({ apiVersion, kind, ...fields }) => `kinds.${kind}.manifest(${JSON.stringify(fields)});`,
  );
  const uses = ["import * as kinds from './current';", ...calls].join('\n');
  expect(await complaintsAbout({ 'old.ts': old, 'current.ts': current, 'samples.ts': uses })).toBe('');
});
