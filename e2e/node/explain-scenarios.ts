import { connect } from 'node:net';
import { once } from 'node:events';
import type { LocalCluster } from '@evenkeel/local-cluster';
import {
  ClusterRole,
  ConfigMap,
  declareKind,
  Lease,
  Namespace,
  Pod,
  Role,
  RoleBinding,
} from '@evenkeel/runtime';
import { eventually, spawnNode } from '../support';
import { BUSYBOX_IMAGE } from './images';

const Patient = declareKind({ group: 'example.dev', version: 'v1', kind: 'Patient' });
const PATIENCE = { timeoutMs: 60_000, intervalMs: 500 };
/** With two shards, these namespaces are in different ones. */
const [WARD, OTHER_WARD] = ['ward', 'hospice'];

/** For an operator with faulty-controller.ts, on two replicas with two shards. `main` is its program. */
export function explainScenarios(current: () => LocalCluster, operator: string, main: string) {
  async function explain(args: string, kubeconfig = current().kubeconfigPath) {
    const command = spawnNode([main, 'explain', ...args.split(' ').filter(Boolean)], {
      env: { KUBECONFIG: kubeconfig },
    });
    const { code } = await command.exited;
    return `${code === 0 ? '' : 'failed: '}${command.stdout()}${command.stderr()}`;
  }
  const comesToSay = (args: string, pattern: RegExp, kubeconfig?: string) =>
    eventually(async () => {
      const text = await explain(args, kubeconfig);
      expect(text).toMatch(pattern);
      return text;
    }, PATIENCE);
  const admit = (trouble: string, namespace = WARD) =>
    current().client.create(Patient.manifest({ metadata: { name: trouble, namespace }, spec: { trouble } }));

  async function grant(
    namespace: string,
    ...rules: { apiGroups: string[]; resources: string[]; verbs: string[] }[]
  ) {
    const metadata = { name: 'nurse', namespace };
    const roleRef = { apiGroup: Role.group, kind: Role.kind, name: 'nurse' };
    const subjects = [{ kind: 'ServiceAccount', name: 'nurse', namespace: WARD }];
    await current().client.apply(Role.manifest({ metadata, rules }));
    await current().client.apply(RoleBinding.manifest({ metadata, roleRef, subjects }));
  }

  test('a missing ConfigMap, and a status that holds the current time, each from the holder of its shard', async () => {
    const { client } = current();
    for (const name of [WARD, OTHER_WARD]) await client.create(Namespace.manifest({ metadata: { name } }));
    await Promise.all([admit('missing'), admit('time', OTHER_WARD)]);
    const holders = await eventually(async () => {
      const leases = await Promise.all(
        [0, 1].map((shard) => client.get(Lease, { namespace: operator, name: `${operator}-shard-${shard}` })),
      );
      const pods = leases.map((lease) => lease.spec.holderIdentity.split('_')[0]);
      expect(new Set(pods.filter(Boolean)).size).toBe(2);
      return pods;
    }, PATIENCE);

    const texts = [
      await comesToSay(`patient/missing -n ${WARD}`, /Now +backing off[^]*Waiting for .*, which is absent/),
      await comesToSay(
        `patients.example.dev time -n ${OTHER_WARD}`,
        /Problem +Patient time holds the current time at status.checkedAt/,
      ),
    ];
    expect(texts[0]).toContain('ConfigMap settings, which is absent');
    expect(texts[0]).toContain('ConfigMap kube-public/shared, which is absent');
    expect(texts.map((text) => /, on (\S+)/.exec(text)[1]).sort()).toEqual(holders.sort());
  });

  test('a fight with another writer, also in the overview of both replicas', async () => {
    const { client } = current();
    const contested = { namespace: WARD, name: 'fight' };
    await admit('fight');
    for (let round = 0; round <= 3; round++) {
      await eventually(async () =>
        expect((await client.get(ConfigMap, contested)).data.colour).toBe('crimson'),
      );
      await client.patch(ConfigMap, contested, { data: { colour: 'indigo' } }, { fieldManager: 'rival' });
    }
    const text = await comesToSay(
      `Patient/fight -n ${WARD}`,
      /a fight with "rival" over ConfigMap fight at data.colour/,
    );
    expect(text).not.toMatch(/crimson|indigo/);
    await eventually(async () => {
      const { keys } = JSON.parse(await explain('-o json'));
      const patients = keys.filter(({ object }) => object.kind === 'Patient');
      expect(patients.map(({ trouble, object }) => `${trouble} ${object.name}`)).toEqual([
        'failing missing',
        'fighting fight',
        'busy time',
      ]);
    }, PATIENCE);
  });

  test('a caller needs the rights that the manual names, and sees only their own namespace', async () => {
    const { kubeconfigPath: nurse } = await current().serviceAccount({ namespace: WARD, name: 'nurse' });
    const own = `patient/missing -n ${WARD}`;
    const pods = { apiGroups: [''], resources: ['pods'], verbs: ['list'] };
    await comesToSay(own, /^failed: .*forbidden: you need to get patients.example.dev "missing"/, nurse);
    await grant(WARD, { apiGroups: ['example.dev'], resources: ['patients'], verbs: ['get', 'list'] });
    await comesToSay(own, /^failed: .*forbidden: you need to list pods/, nurse);
    await grant(operator, pods);
    await comesToSay(own, /^failed: .*forbidden: .* pods\/portforward/, nurse);
    await grant(operator, pods, {
      apiGroups: [''],
      resources: ['pods/portforward'],
      verbs: ['get', 'create'],
    });

    const text = await comesToSay(own, /ConfigMap settings, which is absent/, nurse);
    expect(text).toContain('a ConfigMap that is hidden from you');
    expect(text + (await explain(`-n ${WARD} -o json`, nurse))).not.toMatch(
      new RegExp(`kube-public|shared|${OTHER_WARD}`),
    );
    expect(await explain(`patient/time -n ${OTHER_WARD}`, nurse)).toMatch(/^failed: .*forbidden/);
    expect(await explain(`patient/nobody -n ${WARD}`, nurse)).toMatch(
      /^failed: .*there is no Patient "nobody"/,
    );
  });

  test("its port is closed on the pod's address, and a pod of an older release is named", async () => {
    const { client } = current();
    const [{ status }] = await client.list(Pod, {
      namespace: operator,
      fields: { 'status.phase': 'Running' },
    });
    await expect(once(connect(18471, status.podIP), 'connect')).rejects.toThrow('ECONNREFUSED');

    const metadata = { name: 'old', namespace: WARD, labels: { 'app.kubernetes.io/name': operator } };
    const containers = [{ name: 'old', image: BUSYBOX_IMAGE, command: ['sleep', '1000'] }];
    await client.create(Pod.manifest({ metadata, spec: { containers, terminationGracePeriodSeconds: 0 } }));
    await comesToSay(
      `--operator-namespace ${WARD}`,
      /^failed: .*ward\/old does not answer: .*a release from before/,
    );
    await client.delete(Pod, metadata);
  });

  test('a missing verb', async () => {
    const { client } = current();
    await client.modify(ClusterRole, { name: `${operator}:${operator}` }, (role) => ({
      ...role,
      rules: role.rules.map((rule) =>
        rule.resources.includes('configmaps')
          ? { ...rule, verbs: rule.verbs.filter((verb) => verb !== 'patch') }
          : rule,
      ),
    }));
    await eventually(async () => {
      // Its next write is what finds out.
      await client.patch(ConfigMap, { namespace: WARD, name: 'fight' }, { data: { colour: 'indigo' } });
      expect(await explain(`patient/fight -n ${WARD}`)).toMatch(
        /Now +not started: waiting for permission to patch configmaps/,
      );
    }, PATIENCE);
    for (const namespace of [WARD, OTHER_WARD]) await client.delete(Namespace, { name: namespace });
    for (const kind of [Role, RoleBinding]) await client.delete(kind, { namespace: operator, name: 'nurse' });
  });
}
