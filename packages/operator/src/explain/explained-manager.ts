import type { KubeConfigLike, ManagerOptions } from '@evenkeel/runtime';
import { type ManagerInternals, ManagerProcess } from '@evenkeel/runtime/internal';
import { answer } from './answer';
import { listen } from './listener';
import { LOCAL_AUDIENCE, newSocket } from './local-sockets';
import { type Answer, POD_PORT, type Question } from './protocol';

/** Whose manager it is, and where it runs. */
export interface Home {
  readonly operator: string;
  /** Undefined outside a pod. */
  readonly podNamespace?: string | undefined;
}

/** A manager that the `explain` command can ask. */
export class ExplainedManager extends ManagerProcess {
  private listening: Promise<(() => void) | undefined> | undefined;
  private readonly kubeConfig: KubeConfigLike;

  constructor(
    private readonly home: Home,
    options: ManagerOptions & { readonly kubeConfig: KubeConfigLike },
    internals?: ManagerInternals,
  ) {
    super(options, internals);
    this.kubeConfig = options.kubeConfig;
  }

  /** It answers while the caches sync, since that may be what someone wonders about. */
  override async start(): Promise<void> {
    const starting = super.start();
    this.listening ??= this.opened?.then(
      () => this.listen(),
      () => undefined,
    );
    await Promise.all([starting, this.listening]);
  }

  override async stop(): Promise<void> {
    await super.stop();
    (await this.listening)?.();
  }

  /** The controllers matter more, so a port that is taken stops nothing. */
  private async listen(): Promise<(() => void) | undefined> {
    const { connection, explainer, kubeConfig } = this;
    if (!connection) return undefined;
    const { api, env } = connection;
    const { operator, podNamespace } = this.home;
    const respondent = { explainer, api, audience: podNamespace ?? LOCAL_AUDIENCE, isOwner: !podNamespace };
    const respond = (question: Question): Promise<Answer> => answer(respondent, question);
    try {
      if (podNamespace) return await listen({ host: '127.0.0.1', port: POD_PORT }, respond, env.log);
      const socket = newSocket(operator, kubeConfig);
      const close = await listen({ path: socket.path }, respond, env.log);
      return () => {
        close();
        socket.remove();
      };
    } catch (error) {
      env.log[podNamespace ? 'warn' : 'debug']('`explain` cannot reach this process', { error });
      return undefined;
    }
  }
}
