import {
  createManager,
  type HealthReport,
  type KubeConfigLike,
  type Manager,
  type ManagerOptions,
} from '@evenkeel/runtime';
import type { ManagerInternals } from '@evenkeel/runtime/internal';
import type { OperatorParts } from '../definition/definition';
import { ExplainedManager, type Home } from '../explain/explained-manager';
import type { WebhookServer } from '../webhooks/webhook-server';
import { releaseCheck } from './release-check';

/** The manager of `run`. It is ready only once it could do its work, and keeps its own webhooks certified. */
export class OperatorManager extends ExplainedManager {
  /** On every replica, since the first pod of a release needs its certificate while an old one leads. */
  private readonly companion: Manager | undefined;
  private hasBeenReady = false;

  constructor(
    home: Home,
    options: Omit<ManagerOptions, 'controllers' | 'admission'> & { readonly kubeConfig: KubeConfigLike },
    private readonly parts: OperatorParts,
    private readonly server: WebhookServer | undefined,
    internals: ManagerInternals,
  ) {
    super(home, { ...options, controllers: parts.controllers, admission: server?.admission }, internals);
    const { kubeConfig, logger, registry } = options;
    this.companion =
      server && createManager({ controllers: server.controllers, kubeConfig, logger, registry });
  }

  override async start(): Promise<void> {
    await Promise.all([super.start(), this.companion?.start()]);
  }

  override async stop(): Promise<void> {
    await Promise.all([super.stop(), this.companion?.stop()]);
  }

  /** What a running pod comes to lack does not make it unready: its webhooks must go on answering. */
  override readiness(): HealthReport {
    const checks = super.readiness().checks.map((check) => this.server?.versions.excuse(check) ?? check);
    if (!this.hasBeenReady) {
      checks.push(...(this.companion?.readiness().checks ?? []), ...(this.server?.checks() ?? []));
      checks.push(releaseCheck(checks, this.parts));
    }
    const ok = checks.every((check) => check.ok);
    this.hasBeenReady ||= ok;
    return { ok, checks };
  }

  /** Others' CRDs do not count. */
  lacksShippedCrds(): boolean {
    const crdsOnly = this.readiness().checks.map((check) => ({ ...check, missingPermissions: undefined }));
    return !releaseCheck(crdsOnly, this.parts).ok;
  }

  /** The pod of a stalled rollout stays for long, and as the leader it would stop the old pods' work. */
  protected override isFit(): boolean {
    return releaseCheck(super.readiness().checks, this.parts).ok;
  }
}
