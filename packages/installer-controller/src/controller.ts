import { DEFAULT_NAMESPACE } from '@evenkeel/devworkspace-api/internal';
import {
  ConflictError,
  type Controller,
  type Controllers,
  defineController,
  type Duration,
  parseDuration,
  type ReconcileContext,
  type View,
} from '@evenkeel/runtime';
import { announce, type Notice, Noticeboard, warning } from '@evenkeel/runtime/internal';
import { type CheCluster, CheClusterV1, CheClusterV2 } from './che-cluster/kinds';
import { requestOf } from './che-cluster/request';
import { elderOf, isAlone } from './che-cluster/rivals';
import { cheClustersV1, cheClustersV2, isSuperseded } from './che-cluster/versions';
import { closedGate, GATE_ACCESS, GATE_RULES } from './gates/gates';
import { defineBundleInstaller } from './install/installer';
import { Certificate, Issuer } from './operator/kinds';
import { fullRenderings, render } from './operator/render';
import type { PlatformBundles } from './operator/templates';
import { detectPlatform } from './platform/platform';
import { failureNotice, keptNotices, obstaclesIn, progressNotice } from './report/wording';

/** What `installerController` installs, and where. */
export interface InstallerOptions {
  /** What to install, from `readTemplates` or `bundleOf`. */
  readonly bundle: PlatformBundles;
  /** Where the operator goes. Default: `devworkspace-controller`, which upstream's manifests assume. */
  readonly namespace?: string;
  /** The manager's image when a CheCluster names none. Default: the one in the bundle. */
  readonly image?: string;
  /** Takes over objects that someone else installed. Default: false. */
  readonly adopt?: boolean;
  /** How often to look at what is not watched: OLM's objects, and kinds known only by discovery. Default: 2 minutes. */
  readonly recheckEvery?: Duration;
}

const ANNOTATIONS = { owner: 'che.eclipse.org/namespace', hash: 'che.eclipse.org/hash256' };
const LIST_EVERYWHERE = {
  apiGroups: [CheClusterV1.group],
  resources: [CheClusterV1.plural],
  verbs: ['list'],
  clusterWide: true,
};

function yieldsTo({ metadata }: CheCluster): Notice {
  const message = `The older CheCluster ${metadata.name} installs for this namespace. Disable or delete one of the two.`;
  return warning('OwnershipConflict', message);
}

/** Installs the DevWorkspace operator for each CheCluster that asks for it, and keeps it repaired. It removes nothing. */
export function installerController(options: InstallerOptions): Controllers {
  const { bundle, namespace = DEFAULT_NAMESPACE, image, adopt = false, recheckEvery = '2m' } = options;
  if (parseDuration(recheckEvery) <= 0)
    throw new RangeError(`recheckEvery must be above zero, not ${recheckEvery}`);
  const operator = { bundles: bundle, namespace, image };
  const installer = defineBundleInstaller({
    bundles: fullRenderings(operator),
    kinds: [Issuer, Certificate],
    annotations: ANNOTATIONS,
    adopt,
  });

  async function install(
    che: CheCluster,
    view: View<CheCluster>,
    context: ReconcileContext<CheCluster>,
  ): Promise<{ obstacles: Notice[]; written: readonly string[] }> {
    const { cache, client } = context;
    const platform = await detectPlatform(client);
    const gate = await closedGate(che, platform, client);
    if (gate) return { obstacles: [gate], written: [] };
    const all = cache.list(view);
    const elder = elderOf(che, all);
    if (elder) return { obstacles: [yieldsTo(elder)], written: [] };

    // The cache may lag, or cover only some namespaces.
    const isSoleOwner = async (): Promise<boolean> =>
      isAlone(che, all) &&
      isAlone(che, await client.list<CheCluster>(CheClusterV1.is(che) ? CheClusterV1 : CheClusterV2));
    const objects = render(operator, platform === 'kubernetes' ? platform : 'openshift', requestOf(che));
    const report = await installer.install(
      objects,
      { owner: che.metadata.namespace ?? '', isSoleOwner },
      context,
    );
    for (const notice of keptNotices(report)) announce(che, notice, context);
    return { obstacles: obstaclesIn(report, adopt), written: report.written };
  }

  function loop(name: string, view: View<CheCluster>): Controller {
    const { reads, access, rules, anyKind } = installer.declarations;
    const board = new Noticeboard();
    return defineController({
      name,
      for: view,
      reads: [cheClustersV2, ...reads],
      access: [...GATE_ACCESS, ...access],
      rules: [...GATE_RULES, LIST_EVERYWHERE, ...rules],
      anyKind,
      writesStatus: false,
      // All CheClusters write the same objects.
      workers: 1,
      forget: (che) => board.forget(che),
      async reconcile(che, context) {
        try {
          if (await isSuperseded(che, context)) return undefined;
          const { obstacles, written } = await install(che, view, context);
          const hasRecovered = board.post(che, obstacles, context);
          if (hasRecovered || written.length > 0)
            announce(che, progressNotice(written, obstacles.length === 0), context);
          return { requeueAfter: recheckEvery };
        } catch (error) {
          if (!context.signal.aborted && !(error instanceof ConflictError))
            board.post(che, [failureNotice(error)], context);
          throw error;
        }
      },
    });
  }

  return [loop('installer', cheClustersV1), loop('installer-v2', cheClustersV2)];
}
