import { isConditionTrue, Pod, PodDisruptionBudget } from '@evenkeel/runtime';
import { eventually } from '../support';
import { BUSYBOX_IMAGE } from './images';
import { cluster, PATIENCE } from './installation';

/** What only a kubelet can answer. */
export async function subresourceScenario() {
  const { client } = cluster;
  const metadata = { namespace: 'default', name: 'talker', labels: { app: 'talker' } };
  const command = ['sh', '-c', 'printf "one\\n\\ntwo €\\n"; exec sleep 3600'];
  const containers = [{ name: 'main', image: BUSYBOX_IMAGE, command }];
  const pod = await eventually(() =>
    client.create(Pod.manifest({ metadata, spec: { containers, terminationGracePeriodSeconds: 1 } })),
  );
  await eventually(
    async () => expect(isConditionTrue(await client.get(Pod, pod), 'Ready')).toBe(true),
    PATIENCE,
  );

  const script = 'printf "[%s]" "$@"; echo oh >&2; exit 3';
  expect(await client.exec(pod, ['sh', '-c', script, 'sh', '', 'a b&c=€', '$(id)'])).toEqual({
    exitCode: 3,
    stdout: '[][a b&c=€][$(id)]',
    stderr: 'oh\n',
  });
  for (const stdin of ['', '€'.repeat(500_000)]) {
    const { exitCode, stdout } = await client.exec(pod, ['cat'], { stdin });
    expect([exitCode, stdout.length, stdout === stdin]).toEqual([0, stdin.length, true]);
  }
  await expect(client.exec(pod, ['absent'])).rejects.toThrow(/absent.*not found/);
  await expect(client.exec(pod, ['true'], { container: 'other' })).rejects.toThrow('other is not valid');
  await expect(client.exec(pod, ['seq', '100000'], { maxBytes: 1000 })).rejects.toThrow('exceeds the limit');
  await expect(client.exec(pod, ['sleep', '3600'], { signal: AbortSignal.timeout(500) })).rejects.toThrow(
    'abort',
  );

  expect(await client.logs(pod, { since: '1h' })).toBe('one\n\ntwo €\n');
  expect(await client.logs(pod, { tailLines: 1, timestamps: true })).toMatch(/^\d{4}-\S+ two €\n$/);
  await expect(client.logs(pod, { previous: true })).rejects.toThrow('previous terminated container');
  const abort = new AbortController();
  const lines: string[] = [];
  const follow = async () => {
    for await (const line of client.logLines(pod, { follow: true, signal: abort.signal })) lines.push(line);
  };
  const ending = follow().catch((error: unknown) => error);
  await eventually(() => expect(lines).toHaveLength(3));
  await client.exec(pod, ['sh', '-c', 'echo three > /proc/1/fd/1']);
  await eventually(() => expect(lines).toEqual(['one', '', 'two €', 'three']));
  abort.abort(new Error('enough'));
  expect(await ending).toBe(abort.signal.reason);

  const spec = { minAvailable: 1, selector: { matchLabels: metadata.labels } };
  const budget = await client.create(PodDisruptionBudget.manifest({ metadata, spec }));
  await expect(client.evict(pod)).rejects.toMatchObject({ name: 'EvictionRefusedError' });
  await client.delete(PodDisruptionBudget, budget);
  // A follower stays until the container ends.
  for await (const line of client.logLines(pod, { follow: true, tailLines: 1 }))
    expect([line, await client.evict(pod)]).toEqual(['three', true]);
  await eventually(async () => expect(await client.get(Pod, pod)).toBeUndefined(), PATIENCE);
}
