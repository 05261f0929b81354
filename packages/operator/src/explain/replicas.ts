import { connect } from 'node:net';
import {
  type Client,
  controllerOf,
  ForbiddenError,
  type KubeConfigLike,
  Pod,
  ServiceAccount,
  stringAt,
} from '@evenkeel/runtime';
import { type Api, resourcePath, tryParseJson } from '@evenkeel/runtime/internal';
import { LOCAL_AUDIENCE, localSockets } from './local-sockets';
import {
  type Answer,
  isMessage,
  MAX_ANSWER_BYTES,
  POD_PORT,
  type Question,
  readLine,
  TOKEN_AUDIENCE,
  toLine,
  VERSION,
} from './protocol';

/** One process of the operator, as the command reaches it. */
export interface Replica {
  readonly name: string;
  /** Those with the same one run the same controllers. */
  readonly release: string;
  readonly audience: string;
  ask(question: Question): Promise<Answer>;
  /** Of its ServiceAccount, for `explain` alone. Undefined if the caller may not have one. */
  token?(): Promise<string | undefined>;
}

/** Where to look for an operator's pods. */
export interface Whereabouts {
  readonly operator: string;
  /** Its pods have one of these as `app.kubernetes.io/name`. */
  readonly podNames: readonly string[];
  readonly namespace: string;
  /** The namespace is only the default one, so others are tried too. */
  readonly isGuess: boolean;
}

const DATA_CHANNEL = 0;
const MESSAGE_BYTES = 32 * 1024;
/** The least that the server issues. */
const TOKEN_SECONDS = 600;
const PATIENCE_MS = 30_000;

function parseAnswer(replica: string, line: string | undefined): Answer {
  if (line === undefined)
    throw new Error(
      `${replica} does not answer: it is still starting, or runs a release from before \`explain\``,
    );
  const answer = tryParseJson(line);
  if (!isMessage(answer) || answer.version !== VERSION)
    throw new Error(`${replica} runs another release; use the command of that release`);
  if (answer.refusal === 'failed') throw new Error(`${replica} could not answer; its log says why`);
  if (answer.refusal === 'busy') throw new Error(`${replica} has too many questions to answer; try again`);
  return answer;
}

/** Each message starts with its channel, and each channel with two bytes that name the port. */
async function* forwardedData(messages: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  let skip = 2;
  for await (const message of messages) {
    if (message[0] !== DATA_CHANNEL) continue;
    yield message.subarray(1 + skip);
    skip = Math.max(0, skip - (message.length - 1));
  }
}

async function askThroughServer(api: Api, pod: Pod, question: Question): Promise<Answer> {
  const { name, namespace = '' } = pod.metadata;
  const bytes = Buffer.from(toLine(question));
  const messages: Uint8Array[] = [];
  for (let start = 0; start < bytes.length; start += MESSAGE_BYTES)
    messages.push(Buffer.concat([Buffer.of(DATA_CHANNEL), bytes.subarray(start, start + MESSAGE_BYTES)]));
  const request = {
    method: 'GET',
    path: resourcePath(Pod, { name, namespace, subresource: 'portforward' }),
    query: { ports: POD_PORT },
    webSocket: { protocols: ['v4.channel.k8s.io'], messages },
  } as const;
  const line = await api
    .stream(request, (body) => readLine(forwardedData(body), MAX_ANSWER_BYTES))
    .catch((error: unknown) => {
      if (!(error instanceof ForbiddenError)) throw error;
      throw new Error(`forbidden: you need to get and create pods/portforward in the namespace ${namespace}`);
    });
  return parseAnswer(`the pod ${namespace}/${name}`, line);
}

async function tokenOf(api: Api, { metadata, spec }: Pod): Promise<string | undefined> {
  const { name, namespace, uid } = metadata;
  const account = { name: spec?.serviceAccountName ?? 'default', namespace, subresource: 'token' };
  const boundObjectRef = { apiVersion: 'v1', kind: 'Pod', name, uid };
  const body = { spec: { audiences: [TOKEN_AUDIENCE], expirationSeconds: TOKEN_SECONDS, boundObjectRef } };
  const issued = await api
    .json({ method: 'POST', path: resourcePath(ServiceAccount, account), body })
    .catch(() => undefined);
  return stringAt(issued, 'status', 'token');
}

async function podsOf(
  client: Client,
  { operator, podNames, namespace, isGuess }: Whereabouts,
): Promise<Pod[]> {
  const labels = `app.kubernetes.io/name in (${podNames.join()})`;
  const isManager = ({ metadata }: Pod): boolean =>
    (metadata.labels?.['app.kubernetes.io/component'] ?? 'manager') === 'manager';
  const find = (within?: string): Promise<Pod[] | undefined> =>
    client.list(Pod, { namespace: within, labels }).then(
      (pods) => pods.filter(isManager),
      (error: unknown) => {
        if (error instanceof ForbiddenError) return undefined;
        throw error;
      },
    );
  const usual = await find(namespace);
  const pods = usual?.length || !isGuess ? usual : ((await find()) ?? usual);
  const hint = isGuess ? '; if it is installed elsewhere, give --operator-namespace' : '';
  if (!pods) throw new Error(`forbidden: you need to list pods in the namespace ${namespace}${hint}`);
  const namespaces = [...new Set(pods.map(({ metadata }) => metadata.namespace))];
  if (namespaces.length > 1)
    throw new Error(`${operator} has pods in ${namespaces.join(', ')}; choose with --operator-namespace`);
  const running = pods.filter(({ status }) => status?.phase === 'Running');
  if (running.length > 0) return running;
  throw new Error(
    `no pod of ${operator} is running in the namespace ${namespaces[0] ?? namespace}${pods.length > 0 ? '' : hint}`,
  );
}

export async function podReplicas(client: Client, api: Api, whereabouts: Whereabouts): Promise<Replica[]> {
  return (await podsOf(client, whereabouts)).map((pod) => ({
    name: pod.metadata.name,
    release: controllerOf(pod)?.uid ?? pod.metadata.uid,
    audience: pod.metadata.namespace ?? '',
    ask: (question) => askThroughServer(api, pod, question),
    token: () => tokenOf(api, pod),
  }));
}

/** Those that run on this machine, outside a pod. */
export function localReplicas(operator: string, kubeConfig: KubeConfigLike): Replica[] {
  return localSockets(operator, kubeConfig).map(({ path, pid }) => ({
    name: `process ${pid}`,
    release: path,
    audience: LOCAL_AUDIENCE,
    async ask(question) {
      const socket = connect(path).setTimeout(PATIENCE_MS, () => socket.destroy());
      socket.write(toLine(question));
      return parseAnswer(
        `the process ${pid}`,
        await readLine(socket, MAX_ANSWER_BYTES).catch(() => undefined),
      );
    },
  }));
}
