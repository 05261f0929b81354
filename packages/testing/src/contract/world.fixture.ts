import { type Client, Namespace } from '@evenkeel/runtime';
import { Connection, createEnvironment, KubeClient, type Transport } from '@evenkeel/runtime/internal';
import { History } from '../history/history';
import { ApiServer, HOST, TEST_USER } from '../server/api-server';
import { addKind, type KindSource } from '../setup/kinds';
import { VirtualClock } from '../time/virtual-clock';
import { contractCrds, manifestsIn } from './kinds.fixture';

/** A server that serves the contract's CRDs. */
export interface Subject {
  transport: Transport;
  /** Retries an assertion about what happens in the background. */
  eventually(assertion: () => Promise<void>): Promise<void>;
}

export function fakeSubject(kinds: KindSource[] = contractCrds): Subject {
  const server = new ApiServer(new VirtualClock(Date.now()), new History().logger());
  for (const kind of kinds) addKind(server, kind);
  const transport: Transport = { host: HOST, send: (request) => server.handle(request, TEST_USER) };
  return { transport, eventually: (assertion) => assertion() };
}

async function* eventsIn(body: AsyncIterable<Uint8Array>) {
  let pending = '';
  for await (const chunk of body) {
    const lines = (pending + Buffer.from(chunk).toString()).split('\n');
    pending = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

/** What one case works with: a client and a namespace of its own. */
export async function createWorld({ transport, eventually }: Subject, namespace: string) {
  const warnings: string[] = [];
  const ignore = () => undefined;
  const logger = {
    debug: ignore,
    info: ignore,
    error: ignore,
    warn: (_, { warning }) => warnings.push(warning),
    child: () => logger,
  };
  const connection = new Connection(transport, createEnvironment({ logger }));
  const { api } = connection;
  const client: Client = new KubeClient(connection, 'contract');
  const pathOf = (kind) =>
    `/${kind.group ? 'apis' : 'api'}/${kind.apiVersion}/namespaces/${namespace}/${kind.plural}`;
  await client.create(Namespace.manifest({ metadata: { name: namespace } }));

  /** Sends the manifest as it is; the client's `apply` would add an annotation. */
  const apply = (kind, body, fieldManager = 'one', { force = false, subresource = '' } = {}) =>
    api.json({
      method: 'PATCH',
      path: `${pathOf(kind)}/${body.metadata.name}${subresource && `/${subresource}`}`,
      query: { fieldManager, force },
      contentType: 'application/apply-patch+yaml',
      body,
    });

  /** The first events of a watch. */
  const watch = (kind, query, count) =>
    api.stream({ method: 'GET', path: pathOf(kind), query: { watch: true, ...query } }, async (body) => {
      const events = [];
      for await (const event of eventsIn(body)) if (events.push(event) === count) break;
      return events;
    });

  /** The fields of each manager, by `manager operation [subresource]`. */
  const owners = async (kind, name = 'a') => {
    const { metadata } = await client.get(kind, { name, namespace }, { keepManagedFields: true });
    const entries = metadata.managedFields ?? [];
    return Object.fromEntries(
      entries.map((entry) => [
        [entry.manager, entry.operation, entry.subresource].join(' ').trim(),
        entry.fieldsV1,
      ]),
    );
  };
  const gone = (kind, name = 'a') =>
    eventually(async () => expect(await client.get(kind, { name, namespace })).toBeUndefined());

  return {
    ...manifestsIn(namespace),
    namespace,
    client,
    api,
    pathOf,
    warnings,
    eventually,
    apply,
    watch,
    owners,
    gone,
  };
}

export type World = Awaited<ReturnType<typeof createWorld>>;
export type Cases = Record<string, (world: World) => Promise<void>>;

export async function refused(request: Promise<unknown>, code: number, reason?: string) {
  await expect(request).rejects.toMatchObject({ code, ...(reason && { reason }) });
}

/** `accepted`, or the code and the class of the error. */
export function outcomeOf(request: Promise<unknown>): Promise<string> {
  return request.then(
    () => 'accepted',
    (error) => `${error.code} ${error.constructor.name}`,
  );
}
