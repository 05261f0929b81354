import { AdmissionAnnotation, WEBHOOK_CONFIGURATION_NAME } from '@evenkeel/devworkspace-api/internal';
import {
  type Client,
  createLogger,
  formatTime,
  keyOf,
  type KubeObject,
  messageOf,
  MutatingWebhookConfiguration,
} from '@evenkeel/runtime';
import {
  createEnvironment,
  flattenControllers,
  parseLabelSelector,
  satisfiesLabels,
} from '@evenkeel/runtime/internal';
import { mutatingWebhooks, workspaces } from '../cluster/views';
import { setUp, type WorkspaceControllerOptions } from '../wiring/options';
import { workspaceController } from '../wiring/workspace-controller';
import { clusterFindings } from './cluster-findings';
import { Draft } from './draft';
import { rehearse, type Stage } from './rehearsal';
import { takeSnapshot } from './snapshot';
import { findingsOf, type WorkspaceFinding } from './verdicts';

/** The options that the controller would run with, and which workspaces to check. */
export interface CheckWorkspacesOptions extends WorkspaceControllerOptions {
  /** Each a `namespace/name`, or a namespace. Default: all. */
  readonly names?: readonly string[];
  /** A label selector, as kubectl takes it. */
  readonly selector?: string;
  /** Those that the manager would serve. Default: all. */
  readonly watchNamespaces?: readonly string[];
  /** The manager's ServiceAccount, which che-operator looks for. */
  readonly managerAccount?: string;
  /** Whether the manager would register evenkeel's admission, if that is not there yet. Default: false. */
  readonly registersAdmission?: boolean;
  readonly onProgress?: (done: number, total: number) => void;
}

/** What `checkWorkspaces` has found. */
export interface WorkspaceReport {
  /** Those that were checked, as `namespace/name`. */
  readonly workspaces: readonly string[];
  readonly findings: readonly WorkspaceFinding[];
  /** Why the findings may be incomplete. */
  readonly errors: readonly string[];
}

const AT_ONCE = 8;

/** Rehearses each workspace's next start in memory, and says which would fail or change. It writes nothing. */
export async function checkWorkspaces(
  client: Client,
  options: CheckWorkspacesOptions = {},
): Promise<WorkspaceReport> {
  const { names = [], watchNamespaces, secureEndpoints, publishSecureEndpoints } = options;
  const selector = parseLabelSelector(options.selector);
  const views = flattenControllers(workspaceController(options)).flatMap(
    ({ declarations }) => declarations.views,
  );
  const snapshot = await takeSnapshot(client, views, watchNamespaces);
  const now = new Draft(snapshot);

  const isNamed = (workspace: KubeObject, name: string): boolean =>
    name === keyOf(workspace) || name === workspace.metadata.namespace;
  const all = now.list(workspaces);
  const chosen = all
    .filter(({ metadata }) => !metadata.deletionTimestamp && satisfiesLabels(selector, metadata.labels))
    .filter((workspace) => names.length === 0 || names.some((name) => isNamed(workspace, name)))
    .sort((a, b) => keyOf(a).localeCompare(keyOf(b)));
  const errors = names
    .filter((name) => !all.some((workspace) => isNamed(workspace, name)))
    .map((name) => `no workspace is named ${name}, or is in such a namespace; write one as namespace/name`);

  const { log, clock, metrics } = createEnvironment({ logger: createLogger({ level: 'error' }) });
  const { signal } = new AbortController();
  const tools: Stage['tools'] = { log, clock, metrics, signal, watchedNamespaces: () => watchNamespaces };
  const stage: Stage = {
    client,
    setup: setUp(options),
    tools,
    secure: { secureEndpoints, publishSecureEndpoints },
  };
  const general = await clusterFindings(stage, now, options.managerAccount).catch((error: unknown) => {
    errors.push(`cannot check the cluster as a whole: ${messageOf(error)}`);
    return [];
  });

  const found = new Map<KubeObject, WorkspaceFinding[]>();
  const queue = chosen.values();
  const work = async (): Promise<void> => {
    for (const workspace of queue) {
      const draft = new Draft(snapshot);
      if (options.registersAdmission) registerAdmission(draft, formatTime(clock.now()));
      try {
        const rehearsal = await rehearse(workspace, draft, stage);
        found.set(workspace, await findingsOf(rehearsal, now));
      } catch (error) {
        found.set(workspace, []);
        errors.push(`cannot check ${keyOf(workspace)}: ${messageOf(error)}`);
      }
      options.onProgress?.(found.size, chosen.length);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  const findings = [...general, ...chosen.flatMap((workspace) => found.get(workspace) ?? [])];
  return { workspaces: chosen.map(keyOf), findings, errors };
}

/** As the switch would: from then on authors are recorded, and none is known from before. */
function registerAdmission(draft: Draft, time: string): void {
  const made = { name: WEBHOOK_CONFIGURATION_NAME, uid: '', resourceVersion: '', creationTimestamp: time };
  const { apiVersion, kind } = MutatingWebhookConfiguration;
  const metadata: KubeObject['metadata'] = draft.list(mutatingWebhooks)[0]?.metadata ?? made;
  const annotations = { [AdmissionAnnotation.protectedSince]: time, ...metadata.annotations };
  draft.put({ apiVersion, kind, metadata: { ...metadata, annotations } });
}
