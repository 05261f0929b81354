import { resolveWorkspace } from '@evenkeel/devfile';
import { kubernetesComponents } from '@evenkeel/devfile/internal';
import { effectiveConfig, Label, type Template } from '@evenkeel/devworkspace-api';
import { type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import { Namespace, ownerReference, Pod, Service, ServiceAccount } from '@evenkeel/runtime';
import { parse } from 'yaml';
import { Review } from '../../../packages/workspace-controller/src/access/authorization';
import { provisionComponents } from '../../../packages/workspace-controller/src/provisioning/components';
import { Waiting } from '../../../packages/workspace-controller/src/status/outcome';
import { casesIn, type Loose, workspaceFor } from './case-files';

const ID = 'test-devworkspaceID';
const MAX_RECONCILES = 30;
const UNDECODABLE: Readonly<Record<string, RegExp>> = {
  'kubernetes-list': /objects of kind 'List' are unsupported/,
  'non-k8s-object': /Object 'Kind' is missing/,
  'unrecognized-kind': /no kind .* is registered for version .* in scheme/,
};

/** The controller creates these objects, so their cases run on a real API server. */
export function replayKubernetesComponents(): void {
  describe('kubernetes', () => {
    let cluster: LocalCluster;
    beforeAll(async () => {
      cluster = await startLocalCluster({});
    });
    afterAll(() => cluster.stop());

    const workspaceIn = (namespace: string) =>
      workspaceFor('test-devworkspace', namespace, ID, { [Label.creator]: 'test-creatorID' });

    async function settle(namespace: string, template: Template) {
      const workspace = { ...workspaceIn(namespace), spec: { started: true, template } };
      const devfile = await resolveWorkspace(workspace, effectiveConfig(), {
        template: () => undefined,
        fetch: async () => '',
      });
      if (devfile.warnings.length > 0) throw new Error(devfile.warnings.join());
      const reconcile: Loose = {
        client: cluster.client,
        cache: { list: () => [] },
        workspace,
        id: ID,
        namespace,
        progress: { complete() {} },
        config: effectiveConfig(),
        globalConfig: effectiveConfig(),
        setup: { trustsAuthors: true },
      };
      for (let reconciles = 1; ; reconciles++) {
        try {
          return await provisionComponents(reconcile, template, new Review(reconcile, devfile));
        } catch (error) {
          if (!(error instanceof Waiting) || reconciles === MAX_RECONCILES) throw error;
        }
      }
    }

    it.each(casesIn('kubernetes/k8s_objects'))('$id', async ({ id, text }) => {
      const template = {
        components: [{ name: 'test', kubernetes: { deployByDefault: true, inlined: text } }],
      };
      const error = UNDECODABLE[id.split('/').at(-1) ?? ''];
      if (error) return expect(settle('default', template)).rejects.toThrow(error);
      const { metadata, ...fields } = parse(text);
      expect(kubernetesComponents(workspaceIn('default'), template)).toEqual([
        {
          component: 'test',
          object: { ...fields, metadata: expect.objectContaining({ name: metadata.name }) },
        },
      ]);
    });

    it.each(casesIn('kubernetes/provision_tests'))('$id', async ({ id, input, output }) => {
      const { client } = cluster;
      const namespace = id.split('/').at(-1)?.toLowerCase() ?? '';
      await client.create(Namespace.manifest({ metadata: { name: namespace } }));
      await client.create(ServiceAccount.manifest({ metadata: { name: 'default', namespace } }));
      for (const object of Object.values<Loose>(input.existingObjects ?? {}).flat()) {
        // A real API server wants names once a Service has several ports.
        const ports = object.spec.ports?.map((port: Loose, index: number) => ({
          name: `port-${index}`,
          ...port,
        }));
        await client.create({
          ...object,
          metadata: { ...object.metadata, namespace },
          spec: { ...object.spec, ports },
        });
      }

      const result = settle(namespace, { components: input.components });
      if (output.errRegexp) return expect(result).rejects.toThrow(new RegExp(output.errRegexp));
      await result;

      const { pods = [], services = [] } = output.expectedObjects ?? {};
      const stored = [
        ...(await client.list(Pod, { namespace })),
        ...(await client.list(Service, { namespace })),
      ];
      const labels = { [Label.id]: ID, [Label.creator]: 'test-creatorID' };
      const ownerReferences = [ownerReference(workspaceIn(namespace))];
      expect(stored.filter(({ metadata }) => metadata.labels?.[Label.creator])).toMatchObject(
        [...pods, ...services].map(({ metadata: { name }, spec }) => ({
          metadata: { name, labels, ownerReferences },
          spec,
        })),
      );
    });
  });
}
