import { spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { type LocalCluster, startLocalCluster } from '@evenkeel/local-cluster';
import { Node, PersistentVolume, StorageClass } from '@evenkeel/runtime';
import { eventually } from '../support';
import { BINARIES, NODE_ADDRESS, NODE_FOLDER } from './environment';
import { buildBaseImages, BUSYBOX_IMAGE, loadImage } from './images';

const NODE_NAME = 'real-node';
const POD_NETWORK = '10.244.0.0/24';
const SOCKET = '/run/containerd/containerd.sock';

function write(name: string, content: string | object): string {
  const path = join(NODE_FOLDER, name);
  fs.writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content));
  return path;
}

/** Nothing stops it: it ends with the process namespace. */
function daemon(name: string, path: string, args: string[]) {
  const log = fs.openSync(join(NODE_FOLDER, `${name}.log`), 'a');
  spawn(path, args, { stdio: ['ignore', log, log] }).unref();
}

function logTail(name: string): string {
  return fs.readFileSync(join(NODE_FOLDER, `${name}.log`), 'utf8').slice(-3000);
}

async function startContainerd() {
  fs.mkdirSync(join(NODE_FOLDER, 'cni'));
  const ipam = { type: 'host-local', subnet: POD_NETWORK, routes: [{ dst: '0.0.0.0/0' }] };
  const bridge = { type: 'bridge', bridge: 'pods0', isGateway: true, hairpinMode: true, ipam };
  write('cni/pods.conflist', { cniVersion: '0.4.0', name: 'pods', plugins: [bridge] });
  const config = `
    version = 2
    root = "${NODE_FOLDER}/containerd"
    [plugins."io.containerd.internal.v1.opt"]
      path = "${NODE_FOLDER}/opt"
    [plugins."io.containerd.grpc.v1.cri"]
      sandbox_image = "${BUSYBOX_IMAGE}"
      restrict_oom_score_adj = true
      disable_apparmor = true
    [plugins."io.containerd.grpc.v1.cri".cni]
      bin_dir = "/usr/lib/cni"
      conf_dir = "${NODE_FOLDER}/cni"`;
  daemon('containerd', 'containerd', ['--config', write('containerd.toml', config)]);
  await buildBaseImages();
  await eventually(() => {
    if (!fs.existsSync(SOCKET)) throw new Error(`containerd has not started:\n${logTail('containerd')}`);
  });
  await loadImage(BUSYBOX_IMAGE);
}

function startNodeAgents({ kubeconfigPath }: LocalCluster) {
  const shared = [`--kubeconfig=${kubeconfigPath}`, `--hostname-override=${NODE_NAME}`];
  const config = write('kubelet.json', {
    apiVersion: 'kubelet.config.k8s.io/v1beta1',
    kind: 'KubeletConfiguration',
    containerRuntimeEndpoint: `unix://${SOCKET}`,
    authentication: { anonymous: { enabled: true }, webhook: { enabled: false } },
    authorization: { mode: 'AlwaysAllow' },
    volumePluginDir: join(NODE_FOLDER, 'volume-plugins'),
    // The machine is not ours to manage: no control groups of its own, no eviction, no collecting of images.
    ...{ cgroupDriver: 'cgroupfs', cgroupsPerQOS: false, enforceNodeAllocatable: [], oomScoreAdj: 0 },
    ...{ failSwapOn: false, resolvConf: '', evictionHard: {}, imageGCHighThresholdPercent: 100 },
  });
  daemon('kubelet', join(BINARIES, 'kubelet'), [
    ...shared,
    `--config=${config}`,
    `--node-ip=${NODE_ADDRESS}`,
    `--root-dir=${NODE_FOLDER}/kubelet`,
  ]);
  daemon('kube-proxy', join(BINARIES, 'kube-proxy'), [
    ...shared,
    '--proxy-mode=iptables',
    `--cluster-cidr=${POD_NETWORK}`,
    // Zero leaves the machine's settings alone.
    '--conntrack-max-per-core=0',
    '--conntrack-tcp-timeout-established=0',
    '--conntrack-tcp-timeout-close-wait=0',
  ]);
}

/** The API server listens on loopback. This is the address at which the `kubernetes` Service finds it. */
function relayApiServer({ server }: LocalCluster) {
  const port = Number(new URL(server).port);
  createServer({ noDelay: true }, (pod) => {
    pod.unref();
    pipeline(pod, connect({ host: '127.0.0.1', port, noDelay: true }).unref(), pod, () => undefined);
  })
    .listen(port, NODE_ADDRESS)
    .unref();
}

/** A control plane with one real node, which has the image of busybox. */
export async function startRealNode(): Promise<LocalCluster> {
  const [cluster] = await Promise.all([
    startLocalCluster({
      apiServer: {
        flags: {
          'kubelet-preferred-address-types': 'InternalIP',
          'advertise-address': NODE_ADDRESS,
          'endpoint-reconciler-type': 'lease',
        },
      },
      controllerManager: true,
      scheduler: true,
    }),
    startContainerd(),
  ]);
  relayApiServer(cluster);
  startNodeAgents(cluster);
  const annotations = { 'storageclass.kubernetes.io/is-default-class': 'true' };
  await cluster.client.create(
    StorageClass.manifest({
      metadata: { name: 'folders', annotations },
      provisioner: 'kubernetes.io/no-provisioner',
    }),
  );
  await eventually(async () => {
    const node = await cluster.client.get(Node, { name: NODE_NAME });
    if (!node || node.spec?.taints?.length) throw new Error(`The node is not ready:\n${logTail('kubelet')}`);
  });
  return cluster;
}

/** Offers one volume to the next claim, and returns the folder behind it. */
export async function addVolume({ client }: LocalCluster, name: string): Promise<string> {
  const path = join(NODE_FOLDER, `volume-${name}`);
  fs.mkdirSync(path);
  fs.chmodSync(path, 0o777);
  const spec = { storageClassName: 'folders', capacity: { storage: '10Gi' }, accessModes: ['ReadWriteOnce'] };
  await client.create(
    PersistentVolume.manifest({ metadata: { name }, spec: { ...spec, hostPath: { path } } }),
  );
  return path;
}
