import { Event, stringAt } from '@evenkeel/runtime';
import {
  kindId,
  type Transport,
  type TransportRequest,
  type TransportResponse,
} from '@evenkeel/runtime/internal';
import { isReview, type User } from '../admission/reviews';
import { connectionReset, type Faults } from '../faults/faults';
import type { Write } from '../history/history';
import { describeRequest } from '../history/request-pattern';
import { type ApiServer, HOST } from '../server/api-server';
import type { ResourceRequest } from '../api/request';
import { StatusError } from '../api/status-error';
import type { Interference } from './interference';

export interface LinkObserver {
  /** False leaves the request unanswered for ever. */
  admits(request: string): boolean;
  readonly carry: Interference['carry'] | undefined;
  onWrite(write: Write): void;
  onFault(retryAfterSeconds: number | undefined): void;
}

/** One manager's connection to the server, where its writes are seen and faults strike. */
export class ManagerLink implements Transport {
  readonly host = HOST;

  constructor(
    private readonly server: ApiServer,
    private readonly user: User,
    private readonly faults: Faults,
    private readonly observer: LinkObserver,
  ) {}

  async send(raw: TransportRequest): Promise<TransportResponse> {
    // As on a network, nothing happens within the caller's own stack.
    await Promise.resolve();
    raw.signal.throwIfAborted();
    raw.permit?.();
    return this.server.handle(raw, this.user, (request, serve) => this.intercept(request, serve));
  }

  private async intercept(request: ResourceRequest, serve: () => Promise<object>): Promise<object> {
    const { resource, verb, namespace, name, subresource, query, body } = request;
    const summary = { verb, kind: resource.kind, namespace, name, subresource };
    const isEvent = kindId(resource.kind) === kindId(Event);
    if (!isEvent && !this.observer.admits(describeRequest(summary))) return new Promise(() => undefined);
    const isWrite = !['get', 'list', 'watch'].includes(verb) && !isReview(resource.kind);
    const isRecorded = isWrite && !query.has('dryRun') && !isEvent;
    const deliver = (): Promise<object> => this.deliver({ ...summary, body }, isWrite, isRecorded, serve);
    return this.observer.carry && !isEvent ? this.observer.carry(summary, isRecorded, deliver) : deliver();
  }

  private async deliver(
    request: Write,
    isWrite: boolean,
    isRecorded: boolean,
    serve: () => Promise<object>,
  ): Promise<object> {
    const fault = this.faults.take(request, isWrite);
    if (fault) this.observer.onFault(fault.refusal?.retryAfterSeconds);

    let answer: object;
    try {
      if (fault?.refusal) throw fault.refusal;
      answer = await serve();
    } catch (error) {
      if (isRecorded && error instanceof StatusError)
        this.observer.onWrite({ ...request, refusedWith: error.code });
      throw fault && !fault.refusal ? connectionReset() : error;
    }
    if (isRecorded)
      this.observer.onWrite({ ...request, name: request.name ?? stringAt(answer, 'metadata', 'name') });
    if (fault) throw connectionReset();
    return answer;
  }
}
