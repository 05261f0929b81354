import { join } from 'node:path';
import { createTestCluster, readCrds } from '@evenkeel/testing';

const crds = readCrds(join(process.env.CONFORMANCE_DATA, 'upstream/crds'));
const served = crds.flatMap((crd) =>
  crd.spec.versions
    .filter(({ served }) => served)
    .map(({ name }) => [`${crd.spec.group}/${name}`, crd.spec.names.kind, crd]),
);

test.each(served)(
  'the test cluster validates by the published schema of %s %s',
  async (apiVersion, kind, crd) => {
    const cluster = createTestCluster({ kinds: [crd] });
    const object = { apiVersion, kind, metadata: { name: 'a' }, spec: 'text', config: 'text' };
    await expect(cluster.create(object)).rejects.toMatchObject({
      code: 422,
      message: expect.stringContaining('must be object'),
    });
  },
);
