import { devWorkspaceCrds } from '@evenkeel/devworkspace-api';
import { OPERATOR_IDENTITY } from '@evenkeel/devworkspace-api/internal';
import {
  type Cache,
  type Client,
  CustomResourceDefinition,
  Deployment,
  keyOf,
  Service,
} from '@evenkeel/runtime';
import { cheClusterOf } from '../cluster/administrators';
import type { Stage } from './rehearsal';
import type { WorkspaceFinding } from './verdicts';

const OPERATOR_DEPLOYMENT = 'devworkspace-controller-manager';

const stops = (message: string, advice: string): WorkspaceFinding => ({ verdict: 'stops', message, advice });

/** What would stop for all workspaces, or keep the manager from taking over. */
export async function clusterFindings(
  { client, setup: { configuration } }: Stage,
  cache: Cache,
  managerAccount?: string,
): Promise<WorkspaceFinding[]> {
  return [
    ...cheFindings(cache, managerAccount),
    ...configuration
      .read(cache)
      .problems.map((problem) => stops(problem, 'Correct the global configuration')),
    ...(await crdFindings(client)),
    ...(await ownerFindings(client, configuration.namespace)),
  ];
}

function cheFindings(cache: Cache, managerAccount: string | undefined): WorkspaceFinding[] {
  const [che, { serviceAccountName }] = [cheClusterOf(cache), OPERATOR_IDENTITY];
  // A cluster that serves only v1 has no che-operator of today.
  if (!che || che.apiVersion.endsWith('/v1') || managerAccount === serviceAccountName) return [];
  return [
    stops(
      `che-operator stops reconciling CheCluster ${keyOf(che)} once no pod has the DevWorkspace Operator's labels and account`,
      `Install with the chart's managerAccount, or --manager-account, set to ${serviceAccountName}, and give this check that flag`,
    ),
  ];
}

async function crdFindings(client: Client): Promise<WorkspaceFinding[]> {
  const findings: WorkspaceFinding[] = [];
  for (const ours of devWorkspaceCrds()) {
    const live = await client.get(CustomResourceDefinition, ours);
    if (!live) continue;
    const { name } = live.metadata;
    const lost = live.status?.storedVersions?.filter(
      (version) => !ours.spec.versions.some((it) => it.name === version),
    );
    if (lost?.length) {
      const message = `CRD ${name} may have objects stored as ${lost.join(', ')}, which cannot be read without the operator`;
      const advice =
        'While it runs, write each object once, then remove that version from status.storedVersions';
      findings.push(stops(message, advice));
    }
    const converter = live.spec.conversion?.webhook?.clientConfig?.service;
    if (converter && !(await client.get(Service, converter))) {
      const message = `CRD ${name} converts through Service ${keyOf(converter)}, which is gone`;
      findings.push(stops(message, 'Set its spec.conversion.strategy to None'));
    }
  }
  return findings;
}

async function ownerFindings(client: Client, namespace: string): Promise<WorkspaceFinding[]> {
  const operator = await client.get(Deployment, { namespace, name: OPERATOR_DEPLOYMENT });
  return (operator?.metadata.ownerReferences ?? []).map(({ kind, name }) =>
    stops(
      `${kind} ${name} owns the operator's Deployment, and would scale it up again`,
      `Delete its Subscription, if any, and then the ${kind} with --cascade=orphan`,
    ),
  );
}
