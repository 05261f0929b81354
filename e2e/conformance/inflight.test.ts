import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inflightCheckController } from '@evenkeel/inflight-check-controller';
import { startLocalCluster } from '@evenkeel/local-cluster';
import { parse } from 'yaml';
import { addKarpenterNodes, BARE_API_SERVER, expectKarpenterFindings, runManager } from '../inflight/set-up';
import { leastPrivilege } from '../support';

const crds = ['nodeclaims', 'nodepools', 'provisioners'].map((plural) =>
  parse(
    readFileSync(
      join(process.env.CONFORMANCE_DATA ?? '', `upstream/crds/karpenter.sh_${plural}.yaml`),
      'utf8',
    ),
  ),
);

test("kubectl describe node shows the findings, with Karpenter's own CRDs", async () => {
  const cluster = await startLocalCluster({ crds, apiServer: BARE_API_SERVER });
  try {
    await addKarpenterNodes(cluster);
    const config = join(cluster.folder, 'config.yaml');
    writeFileSync(config, 'inflightCheck: { initialization: { timeout: 0s } }');
    const manager = runManager(
      await leastPrivilege(cluster, [inflightCheckController()]),
      `--config=${config}`,
    );
    await expectKarpenterFindings(cluster).finally(() => manager.stop());
    expect(manager.log().filter(({ level }) => level !== 'info')).toEqual([]);
  } finally {
    await cluster.stop();
  }
});
