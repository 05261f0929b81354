import { type Command, Option } from 'commander';
import { stringify } from 'yaml';
import { crdsOf } from '../controllers/catalog';
import type { Host } from '../host';
import { addControllerFlags, addDeploymentFlags, type Flags } from '../settings/flags';
import { resolveSettings } from '../settings/settings';
import { rbacObjects } from './rbac-objects';

interface ManifestsFlags extends Flags {
  readonly only?: 'crds' | 'rbac';
}

function printManifests(flags: ManifestsFlags, { env, stdout }: Host): void {
  // The account is for a pod, so a pod's defaults apply.
  const settings = resolveSettings(flags, env, resolveSettings(flags, env).namespace);
  const objects = [
    ...(flags.only === 'rbac' ? [] : crdsOf(settings.controllers)),
    ...(flags.only === 'crds' ? [] : rbacObjects(settings)),
  ];
  // kubectl reads YAML 1.1, in which a bare `on` or `no` is a boolean.
  const format = { version: '1.1', aliasDuplicateObjects: false } as const;
  stdout.write(objects.map((object) => stringify(object, format)).join('---\n'));
}

export function addManifestsCommand(program: Command, host: Host): void {
  const command = program
    .command('manifests')
    .description('print the CRDs, and the RBAC that `run` needs with the same flags')
    .addOption(new Option('--only <part>', 'print just one of the two').choices(['crds', 'rbac']))
    .action((flags: ManifestsFlags) => printManifests(flags, host));
  addControllerFlags(command);
  addDeploymentFlags(command);
}
