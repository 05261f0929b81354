#!/bin/sh
# Runs each test file in this folder on a real kubelet, in network, mount and process namespaces of its own.
# No packet can leave them, and every process in them ends with this script. Arguments go to jest.
set -eu
cd "$(dirname "$0")/../.."
PATH="$PATH:/usr/sbin:/sbin"

fail() {
  echo "test:node: $1" >&2
  exit 1
}

[ "$(uname -s)" = Linux ] && [ "$(id -u)" = 0 ] || fail 'it needs Linux and root'
packages='buildah containerd runc containernetworking-plugins iptables iproute2 conntrack busybox-static git docker-registry'
for tool in buildah containerd ctr runc /usr/lib/cni/bridge iptables ip conntrack busybox git docker-registry unshare setpriv; do
  command -v "$tool" >/dev/null || fail "$tool is missing; on Debian: apt-get install $packages"
done

# Installing needs the network, so it comes first.
KUBEBUILDER_ASSETS=$(node -e "require('./packages/local-cluster').ensureBinaries()
  .then(console.log, (error) => { console.error('test:node:', error.message); process.exit(1); })")
[ -x "$KUBEBUILDER_ASSETS/kubelet" ] && [ -x "$KUBEBUILDER_ASSETS/kube-proxy" ] ||
  fail "$KUBEBUILDER_ASSETS has no kubelet and kube-proxy; conda-forge's kubernetes-server has them"
node_modules/.bin/esbuild --bundle --platform=node --log-level=error e2e/node/fetch-tools.ts | node
export KUBEBUILDER_ASSETS
jest='node node_modules/jest/bin/jest.js --config e2e/node/jest.config.js'
files=$($jest --listTests "$@" | sed -n 's|.*/e2e/node/||p' | sort)
[ -n "$files" ] || fail "no test file matches: $*"
scratch=$(mktemp -d)

# Control groups are the one thing that outlives the namespaces. Ours are named after our containers.
clean_up() {
  for container in "$scratch"/*/containerd/io.containerd.grpc.v1.cri/*/*; do
    id=${container##*/}
    [ -d "$container" ] || continue
    rmdir /sys/fs/cgroup/k8s.io/"$id" /sys/fs/cgroup/*/k8s.io/"$id" 2>/dev/null || true
  done
  rm -rf "$scratch"
}
trap clean_up EXIT

status=0
for NODE_TEST in $files; do
  NODE_FOLDER=$(mktemp -d "$scratch/XXX")
  export NODE_TEST NODE_FOLDER
  [ "$NODE_TEST" != starter.test.ts ] || node scripts/new.js "$NODE_FOLDER/shop-operator"
  TMPDIR=$NODE_FOLDER setpriv --pdeathsig KILL unshare --net --mount --pid --fork --kill-child --mount-proc \
    sh e2e/node/isolated.sh $jest "$@" &
  # The pause is for the kernel, which has a whole node's processes to end.
  trap 'kill -s KILL $!; sleep 2; exit 130' INT TERM HUP
  wait $! || status=1
done
exit $status
