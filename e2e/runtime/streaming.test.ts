import { ConfigMap, defineController } from '@evenkeel/runtime';
import { eventually } from '../support';
import { startFaultProxy } from './fault-proxy';
import { configMap, useCluster } from './set-up';

const withoutWatchList = { apiServer: { flags: { 'feature-gates': 'WatchList=false' } } };
const withoutAssets = { env: { ...process.env, KUBEBUILDER_ASSETS: '' } };

/** A streaming list needs progress reports from etcd, which Kubernetes trusts from 3.4.31 and 3.5.13 on. */
async function reportsProgress({ etcdUrl }) {
  const { etcdserver: version } = await (await fetch(`${etcdUrl}/version`)).json();
  const first = version.startsWith('3.4.') ? '3.4.31' : '3.5.13';
  return version.localeCompare(first, 'en', { numeric: true }) >= 0;
}

// Under `.ci/run` the first streams, the second refuses the request, and the third fails it with an event.
describe.each([
  ['by default', {}],
  ['with the feature off', withoutWatchList],
  ...(process.env.KUBEBUILDER_ASSETS ? [['on the etcd that a fresh machine gets', withoutAssets]] : []),
])('%s', (_, options) => {
  const test = useCluster({ ...options, crds: [] });

  it('a cache streams its list if the server can, and else pages it', async () => {
    const { client } = test.cluster;
    const namespace = await test.namespace();
    for (const name of ['a', 'b']) await client.create(configMap(namespace, name));
    const proxy = await startFaultProxy(test.cluster);
    const seen = new Set();
    const controller = defineController({
      name: 'reader',
      for: ConfigMap,
      reconcile: ({ metadata }) => void seen.add(metadata.name),
    });
    const { manager } = await test.start([controller], {
      kubeConfig: proxy.kubeConfig,
      watchNamespaces: [namespace],
    });
    try {
      await client.create(configMap(namespace, 'c'));
      await eventually(() => expect([...seen].sort()).toEqual(['a', 'b', 'c']));
    } finally {
      await manager.stop();
      await proxy.close();
    }

    const requests = proxy.requests
      .filter(({ url }) => url.includes('/configmaps') && !/limit=1\b/.test(url))
      .map(({ url, isWatch }) => (url.includes('sendInitialEvents') ? 'stream' : isWatch ? 'watch' : 'list'));
    const canStream = options !== withoutWatchList && (await reportsProgress(test.cluster));
    expect(requests).toEqual(canStream ? ['stream'] : ['stream', 'list', 'watch']);
  });

  it('a cache of more than 500 objects gets its list in one response', async () => {
    const { client } = test.cluster;
    const namespace = await test.namespace();
    for (let batch = 0; batch < 501; batch += 167)
      await Promise.all(
        Array.from({ length: 167 }, (_, i) => client.create(configMap(namespace, `c${batch + i}`))),
      );
    const proxy = await startFaultProxy(test.cluster);
    const seen = new Set();
    const reconcile = ({ metadata }) => void seen.add(metadata.name);
    const { manager } = await test.start([defineController({ name: 'reader', for: ConfigMap, reconcile })], {
      kubeConfig: proxy.kubeConfig,
      watchNamespaces: [namespace],
    });
    try {
      await eventually(() => expect(seen.size).toBe(501));
    } finally {
      await manager.stop();
      await proxy.close();
    }
    expect(proxy.requests.filter(({ url }) => /sendInitialEvents|limit=500/.test(url))).toEqual([]);
  });
});
