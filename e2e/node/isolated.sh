# Process 1 of the namespaces that run.sh makes. It prepares them for a kubelet, and runs its arguments.
set -eu
[ $$ = 1 ] || { echo 'isolated.sh would change this machine; use run.sh' >&2 && exit 1; }

mount --make-rshared /
mount -t tmpfs tmpfs /run

# The kubelet and the CNI plugins write here whatever they are told.
for folder in /var/lib /var/log; do
  layer="$NODE_FOLDER/overlay$folder"
  mkdir -p "$layer/upper" "$layer/work"
  mount -t overlay overlay -o "lowerdir=$folder,upperdir=$layer/upper,workdir=$layer/work" "$folder"
done

# The kubelet would set these for the whole machine. Instead it finds files that have its values already.
for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
  kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
  [ -e "/proc/sys/${setting%=*}" ] || continue
  file=$(mktemp -p /run)
  echo "${setting#*=}" >"$file"
  mount --bind "$file" "/proc/sys/${setting%=*}"
done

# The default route leads nowhere, but a packet for a Service needs one before it is redirected.
export NODE_ADDRESS=10.200.0.1
ip link set lo up
ip link add node0 type bridge
ip address add "$NODE_ADDRESS/24" dev node0
ip link set node0 up
ip route add default dev node0

# Not `exec`: the shell stays, to reap the orphans of containers.
"$@"
