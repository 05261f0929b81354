import { ApiError, ConnectionError, jsonEqual, Namespace } from '@evenkeel/runtime';
import { Connection, createEnvironment, KubeClient, type Transport } from '@evenkeel/runtime/internal';
import { mergePatchBetween } from '../../packages/runtime/src/object/merge-patch';
import { History } from '../../packages/testing/src/history/history';
import { NAMESPACES, SAMPLES } from './manifests.fixture';

/** Sends a manifest as it is, to the path of its sample. Resolves to the answer or the refusal. */
function senderOver(transport: Transport) {
  const connection = new Connection(transport, createEnvironment({ logger: new History().logger() }));
  const send = ({ sample: { kind, manifest: valid }, verb, manifest }, dryRun = 'All') => {
    const { name, namespace } = valid.metadata;
    const path = `/${kind.group ? 'apis' : 'api'}/${kind.apiVersion}${namespace ? `/namespaces/${namespace}` : ''}/${kind.plural}`;
    const query = { fieldManager: 'one', fieldValidation: 'Strict', dryRun: dryRun || undefined };
    const patch = { method: 'PATCH', path: `${path}/${name}`, query };
    const requests = {
      create: { method: 'POST', path, query, body: manifest },
      patch: {
        ...patch,
        contentType: 'application/merge-patch+json',
        body: mergePatchBetween(valid, manifest) ?? {},
      },
      apply: { ...patch, contentType: 'application/apply-patch+yaml', body: manifest },
    };
    return connection.api.json(requests[verb]).then(
      (object) => ({ object }),
      (error) => (error instanceof ApiError ? { error } : Promise.reject(error)),
    );
  };
  return { send, client: new KubeClient(connection, 'one') };
}

/** Each mutation with the answers of the fake and the real server. All are dry runs: creates, then updates of the samples. */
export async function judge(transports: Transport[], mutations) {
  const servers = transports.map(senderOver);
  const results = [];
  async function run(queue) {
    const work = async () => {
      for (const mutation of queue) {
        // A rare Job crashes the real server's handler, which hangs up and so gives no verdict.
        const unanswered = (error) => (error instanceof ConnectionError ? undefined : Promise.reject(error));
        const [fake, real] = await Promise.all([
          servers[0].send(mutation),
          servers[1].send(mutation).catch(unanswered),
        ]);
        if (real) results.push({ ...mutation, fake, real });
      }
    };
    await Promise.all([work(), work(), work(), work()]);
  }

  for (const { client } of servers)
    for (const name of NAMESPACES) await client.apply(Namespace.manifest({ metadata: { name } }));
  await run(mutations.filter(({ verb }) => verb === 'create').values());
  for (const sample of SAMPLES.filter(({ isReview }) => !isReview)) {
    for (const { send } of servers) {
      const { error } = await send({ sample, verb: 'apply', manifest: sample.manifest }, '');
      if (error) throw error;
    }
  }
  await run(mutations.filter(({ verb }) => verb !== 'create').values());
  return results;
}

/** Without what each server makes up, and what the real one's plugins and controllers add. */
function comparable(object) {
  const isAdded = (item) =>
    /^(node\.kubernetes\.io\/|kubernetes\.io\/pvc?-protection)/.test(item?.key ?? item);
  const madeUp =
    /^(uid|resourceVersion|creationTimestamp|managedFields|(.*\/)?controller-uid|clusterIPs?|(healthCheckN|n)odePort|lastPhaseTransitionTime)$/;
  const admitted = object.kind === 'Pod' ? ['priority', 'preemptionPolicy', 'conditions'] : [];
  const isAnswer = /^(CustomResourceDefinition|.*Review)$/.test(object.kind);
  return JSON.parse(
    JSON.stringify({ ...object, ...(isAnswer && { status: undefined, metadata: undefined }) }),
    (key, value) => {
      const kept = Array.isArray(value) ? value.filter((item) => !isAdded(item)) : value;
      return kept === null || jsonEqual(kept, []) || madeUp.test(key) || admitted.includes(key)
        ? undefined
        : kept;
    },
  );
}

export function tally(results) {
  const refused = results.filter(({ real }) => real.error);
  const accepted = results.filter(({ real }) => !real.error);
  const share = (among, holds) => ({
    of: among.length,
    percent: (100 * among.filter(holds).length) / among.length,
  });
  return {
    falseRefusals: accepted
      .filter(({ fake }) => fake.error)
      .map(({ summary, fake }) => `${summary}: ${fake.error.message}`),
    refusals: share(refused, ({ fake }) => fake.error),
    wellTypedRefusals: share(
      refused.filter(({ isWellTyped }) => isWellTyped),
      ({ fake }) => fake.error,
    ),
    illTypedRefusals: share(
      refused.filter(({ isWellTyped }) => !isWellTyped),
      ({ fake }) => fake.error,
    ),
    sameError: share(
      refused,
      ({ fake, real }) =>
        fake.error?.code === real.error.code && fake.error.constructor === real.error.constructor,
    ),
    sameObject: share(
      accepted,
      ({ fake, real }) => fake.object && jsonEqual(comparable(fake.object), comparable(real.object)),
    ),
  };
}
