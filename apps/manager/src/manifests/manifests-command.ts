import {
  CustomResourceDefinition,
  Deployment,
  type Manifest,
  PodDisruptionBudget,
  toYaml,
} from '@evenkeel/runtime';
import { type Command, Option } from 'commander';
import type { Host } from '../host';
import { addControllerFlags, addDeploymentFlags, list, wholeNumber } from '../settings/flags';
import { DEFAULT_IMAGE } from '../controllers/images';
import { installationFor, type InstallationFlags, podSettings } from './installation';

const PARTS = ['crds', 'rbac', 'workload'] as const;
type Part = (typeof PARTS)[number];

interface ManifestsFlags extends InstallationFlags {
  readonly only?: Part;
}

function partOf({ kind }: Manifest): Part {
  if (kind === CustomResourceDefinition.kind) return 'crds';
  return kind === Deployment.kind || kind === PodDisruptionBudget.kind ? 'workload' : 'rbac';
}

/** The CRDs and the RBAC also serve a manager outside the cluster, whose addresses and files no pod could use. */
function withoutEndpoints(flags: InstallationFlags): InstallationFlags {
  return {
    ...flags,
    healthProbeBindAddress: '0',
    metricsBindAddress: ':8443',
    metricsSecure: podSettings(flags).metrics?.secure ?? false,
    metricsCertFile: undefined,
    metricsKeyFile: undefined,
  };
}

function printManifests({ only, ...flags }: ManifestsFlags, { stdout }: Host): void {
  const all = installationFor(only && only !== 'workload' ? withoutEndpoints(flags) : flags);
  const objects = all.filter((object) => !only || partOf(object) === only);
  stdout.write(objects.map((object) => toYaml(object)).join('---\n'));
}

export function addManifestsCommand(program: Command, host: Host): void {
  const command = program
    .command('manifests')
    .description(
      'print the CRDs, the RBAC and a Deployment of `run` with these flags, and leader election on',
    )
    .addOption(new Option('--only <part>', 'print just one part').choices(PARTS))
    .option('--image <name>', `of the manager and the webhook server (default: ${DEFAULT_IMAGE})`)
    .option('--project-clone-image <name>', 'also cleans storage up (default: that name with -project-clone)')
    .option('--image-pull-secrets <names>', "in the operator's namespace", list)
    .option('--replicas <count>', 'default: 2 with leader election', wholeNumber(0, 256))
    .action((flags: ManifestsFlags) => printManifests(flags, host));
  addControllerFlags(command);
  addDeploymentFlags(command);
}
