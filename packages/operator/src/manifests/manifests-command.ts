import type { Manifest } from '@evenkeel/runtime';
import type { TObject } from '@sinclair/typebox';
import { type Command, Option } from 'commander';
import type { Host } from '../command-line/host';
import { addAllSettingFlags } from '../command-line/setting-flags';
import type { DefinedOperator, Flags } from '../definition/defined-operator';
import { names, wholeNumber } from '../settings/text-form';
import { installationOf, podSettings } from './installation';
import { writeKustomization } from './kustomize';
import { type Part, partOf, PARTS, toStream } from './parts';

export interface InstallationFlags extends Flags {
  readonly image: string;
  readonly imagePullSecrets?: string[];
  readonly replicas?: number;
  readonly createNamespace?: boolean;
  readonly certManager?: boolean;
}

interface ManifestsFlags extends InstallationFlags {
  readonly only?: Part;
  readonly outputDir?: string;
}

/** For a program whose installation differs from the usual one. */
export interface Installer {
  readonly defaultImage: string;
  objectsOf(flags: InstallationFlags): Manifest[];
}

function usualInstaller<Schema extends TObject>(operator: DefinedOperator<Schema>): Installer {
  return {
    defaultImage: `${operator.name}:${operator.definition.version ?? 'latest'}`,
    objectsOf(flags) {
      const { image, imagePullSecrets, replicas, createNamespace, certManager } = flags;
      const options = {
        image,
        imagePullSecrets,
        replicas,
        createNamespace,
        certManager,
        clearsWebhooks: true,
      };
      return installationOf(operator, podSettings(operator, flags), options);
    },
  };
}

export function addManifestsCommand<Schema extends TObject>(
  program: Command,
  { stdout }: Host,
  operator: DefinedOperator<Schema>,
  installer?: Installer,
): Command {
  const chosen = installer ?? usualInstaller(operator);
  /** The other parts also serve a process outside the cluster, whose addresses and files no pod could use. */
  const withoutEndpoints = (flags: InstallationFlags): InstallationFlags => ({
    ...flags,
    ...{ healthProbeBindAddress: '0', metricsBindAddress: ':8443', webhookBindAddress: undefined },
    ...{ metricsCertFile: undefined, metricsKeyFile: undefined },
    metricsSecure: podSettings(operator, flags).metrics?.secure ?? false,
  });

  function print({ only, outputDir, ...flags }: ManifestsFlags): void {
    const all = chosen.objectsOf(only && only !== 'workload' ? withoutEndpoints(flags) : flags);
    const objects = all.filter((object) => !only || partOf(object) === only);
    if (outputDir === undefined) stdout.write(toStream(objects));
    else writeKustomization(outputDir, objects);
  }

  const command = program
    .command('manifests')
    .description('print all that a cluster needs to `run` with these settings')
    .addOption(new Option('--only <part>', 'print just one part').choices(PARTS))
    .option('--output-dir <folder>', 'write a base for Kustomize instead')
    .option('--image <name>', "the operator's own", chosen.defaultImage)
    .option('--image-pull-secrets <names>', "in the operator's namespace", names)
    .option('--replicas <count>', 'default: 2 with leader election', wholeNumber(0, 256))
    .action(print);
  if (!installer) {
    command
      .option('--create-namespace', 'print the Namespace too')
      .option('--cert-manager', "have cert-manager issue the webhooks' certificate");
  }
  return addAllSettingFlags(command, operator);
}
