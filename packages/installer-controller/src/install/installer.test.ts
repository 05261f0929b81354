import { ConfigMap, declareKind, defineController, Deployment, Secret } from '@evenkeel/runtime';
import { createTestCluster } from '@evenkeel/testing';
import { manager } from '../cluster.fixture';
import { bundleOf, defineBundleInstaller } from '../index';

const Gadget = declareKind({ group: 'example.test', version: 'v1', kind: 'Gadget' });
const metadata = { namespace: 'default', name: 'x' };

/** Any kind can be the owner; here it is a Secret. */
async function installing(manifests, kinds = []) {
  const state = { manifests, report: undefined };
  const installer = defineBundleInstaller({ bundles: [bundleOf(manifests)] });
  const controller = defineController({
    name: 'own',
    for: Secret,
    ...installer.declarations,
    async reconcile(_, context) {
      const claim = { owner: 'me', isSoleOwner: () => true };
      state.report = await installer.install(bundleOf(state.manifests), claim, context);
    },
  });
  const cluster = createTestCluster({ controllers: [controller], kinds });
  await cluster.create(Secret.manifest({ metadata }));
  await cluster.settle();
  return { cluster, state };
}

test('a kind is found by discovery, and one that is not served stops every write', async () => {
  const { cluster, state } = await installing([
    ConfigMap.manifest({ metadata }),
    Gadget.manifest({ metadata }),
  ]);
  expect(state.report.unserved).toMatchObject([{ manifest: { kind: 'Gadget' } }]);
  expect(cluster).not.toHaveWritten();
  cluster.addKind(Gadget);
  await cluster.reconcile(Secret, metadata);
  expect(state.report.written).toEqual(['ConfigMap default/x', 'Gadget default/x']);
  expect(cluster.get(Gadget, metadata).metadata.annotations['installer.evenkeel.dev/owner']).toBe('me');
});

test('a Deployment is made anew for a new selector, but not for an invalid one', async () => {
  const { cluster, state } = await installing([{ ...manager(), metadata }]);
  const changed = { ...manager({ app: 'new' }), metadata };
  state.manifests = [{ ...changed, spec: { ...changed.spec, template: manager().spec.template } }];
  await cluster.reconcile(Secret, metadata, { allowErrors: /cannot install Deployment/ });
  expect(cluster).not.toHaveWritten({ verb: 'delete' });

  state.manifests = [changed];
  await cluster.reconcile(Secret, metadata);
  expect(cluster.get(Deployment, metadata).spec.selector.matchLabels).toEqual({ app: 'new' });
});
