import { ConfigMap, readYaml } from '@evenkeel/runtime';
import { createTestCluster } from '@evenkeel/testing';
import type { Checks, Tools } from './check';

async function printedPod({ start }: Tools) {
  const program = start({ args: ['manifests', '--only', 'workload'] });
  expect(await program.exited).toMatchObject({ code: 0 });
  return readYaml(program.stdout()).find(({ kind }) => kind === 'Deployment').spec.template.spec;
}

export const operatorChecks: Checks = {
  async 'docs/operator/1.ts'({ load }) {
    const cluster = createTestCluster({ operator: load().operator.with({ domain: 'example.org' }) });
    await cluster.settle();
    expect(cluster.get(ConfigMap, { namespace: 'default', name: 'site' }).data).toEqual({
      host: 'default.example.org',
    });
  },

  async 'docs/operator/2.ts'(tools) {
    const [{ env, resources }] = (await printedPod(tools)).containers;
    expect(resources).toEqual({ limits: { memory: '1Gi' } });
    expect(env).toContainEqual({ name: 'NODE_OPTIONS', value: '--max-old-space-size=768' });
  },

  async 'packages/operator/README/1.mts'(tools) {
    expect((await printedPod(tools)).containers).toMatchObject([{ image: 'greeter:latest', args: ['run'] }]);
  },
};
