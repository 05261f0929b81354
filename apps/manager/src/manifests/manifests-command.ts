import { addManifestsCommand, type Host } from '@evenkeel/operator/internal';
import type { Command } from 'commander';
import { DEFAULT_IMAGE } from '../controllers/images';
import { addOperatorFlags } from '../settings/flags';
import { operator } from '../settings/operator';
import { installationFor } from './installation';

export function addManifests(program: Command, host: Host): void {
  const installer = { defaultImage: DEFAULT_IMAGE, objectsOf: installationFor };
  addOperatorFlags(addManifestsCommand(program, host, operator, installer))
    .description(
      'print the CRDs, the RBAC and a Deployment of `run` with these flags, and leader election on',
    )
    .optionsGroup('Options:')
    .option(
      '--project-clone-image <name>',
      "also cleans storage up (default: the image's name with -project-clone)",
    );
}
