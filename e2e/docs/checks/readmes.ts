import { mkdirSync, writeFileSync } from 'node:fs';
import { ConfigMap, Deployment } from '@evenkeel/runtime';
import { builtPath } from '../project';
import type { Check, Checks } from './check';

const prints =
  (output: string): Check =>
  async ({ start }) => {
    const program = start();
    expect(await program.exited).toMatchObject({ code: 0 });
    expect(program.stdout()).toBe(output);
  };

/** With no rights, so that it registers no webhook and installs nothing on the shared cluster. */
const asksFor =
  (permission: RegExp, name: string): Check =>
  async ({ start, cluster }) => {
    const { kubeconfigPath } = await cluster.serviceAccount({ namespace: 'default', name });
    const manager = start({ kubeconfig: kubeconfigPath });
    await manager.waitFor(new RegExp(`Missing permissions: .*${permission.source}`));
    expect(await manager.stop()).toMatchObject({ code: 0 });
  };

export const readmeChecks: Checks = {
  'packages/devfile/README/1.ts': prints('1\n'),
  'packages/local-cluster/README/1.mts': prints('ClusterIP\n'),
  'packages/testing/README/1.mts': prints('2\n'),
  'packages/inflight-check-controller/README/1.mts': asksFor(/nodes/, 'inflight-check'),
  'packages/webhook-config-controller/README/1.mts': asksFor(/webhookconfigurations/, 'webhook-config'),

  async 'packages/installer-controller/README/1.mts'(tools) {
    const folder = builtPath('packages/installer-controller/README/templates/kubernetes');
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${folder}/one.json`, JSON.stringify(ConfigMap.manifest({ metadata: { name: 'one' } })));
    await asksFor(/configmaps/, 'installer')(tools);
  },

  async 'packages/devworkspace-api/README/1.ts'({ load, cluster }) {
    const { workspace } = load();
    const metadata = { ...workspace.metadata, namespace: 'default' };
    const options = { dryRun: true, fieldValidation: 'Strict' } as const;
    expect(await cluster.client.create({ ...workspace, metadata }, options)).toMatchObject({
      spec: workspace.spec,
    });
  },

  async 'packages/runtime/README/1.mts'({ start, cluster }) {
    const labels = { app: 'idle' };
    const template = { metadata: { labels }, spec: { containers: [{ name: 'idle', image: 'idle:1' }] } };
    const spec = { replicas: 0, selector: { matchLabels: labels }, template };
    await cluster.client.create(
      Deployment.manifest({ metadata: { namespace: 'kube-public', name: 'idle' }, spec }),
    );
    const manager = start();
    await manager.waitFor(/scaled to zero/);
    expect(await manager.stop()).toMatchObject({ code: 0 });
  },
};
