import { join } from 'node:path';

/** Command-line flags by name, without the dashes. They replace our own of the same name. */
export type Flags = Readonly<Record<string, string | number | boolean>>;

export function toArguments(flags: Flags): string[] {
  return Object.entries(flags).map(([name, value]) => `--${name.replace(/^--/, '')}=${String(value)}`);
}

/** Where a control plane keeps its files. */
export type Files = Readonly<
  Record<'folder' | 'servingCert' | 'servingKey' | 'signingKey' | 'tokens', string>
>;

export function filesIn(folder: string): Files {
  return {
    folder,
    // The API server makes this itself: its certificate, followed by the authority that signed it.
    servingCert: join(folder, 'apiserver.crt'),
    servingKey: join(folder, 'apiserver.key'),
    signingKey: join(folder, 'service-accounts.key'),
    tokens: join(folder, 'tokens.csv'),
  };
}

export function etcdFlags(dataFolder: string, clientUrl: string, peerUrl: string): Flags {
  return {
    'data-dir': dataFolder,
    'listen-client-urls': clientUrl,
    'advertise-client-urls': clientUrl,
    'listen-peer-urls': peerUrl,
    'initial-advertise-peer-urls': peerUrl,
    'initial-cluster': `default=${peerUrl}`,
    'unsafe-no-fsync': true,
    // A lone member waits for one election before it serves.
    'heartbeat-interval': 20,
    'election-timeout': 200,
  };
}

export function apiServerFlags(files: Files, port: number, etcdUrl: string): Flags {
  return {
    'etcd-servers': etcdUrl,
    'bind-address': '127.0.0.1',
    'secure-port': port,
    'advertise-address': '127.0.0.1',
    // The `kubernetes` Service may not have a loopback endpoint.
    'endpoint-reconciler-type': 'none',
    'cert-dir': files.folder,
    'token-auth-file': files.tokens,
    'authorization-mode': 'RBAC',
    'service-account-issuer': 'https://kubernetes.default.svc',
    'service-account-key-file': files.signingKey,
    'service-account-signing-key-file': files.signingKey,
    'service-cluster-ip-range': '10.96.0.0/16',
    'allow-privileged': true,
  };
}

/** What the controller manager and the scheduler share. */
export function componentFlags(files: Files, port: number, kubeconfig: string): Flags {
  return {
    kubeconfig,
    'bind-address': '127.0.0.1',
    'secure-port': port,
    'tls-cert-file': files.servingCert,
    'tls-private-key-file': files.servingKey,
    'leader-elect': false,
  };
}

export function controllerManagerFlags(files: Files): Flags {
  return {
    'service-account-private-key-file': files.signingKey,
    'root-ca-file': files.servingCert,
    // The default is a folder under /usr, which it creates if it can.
    'flex-volume-plugin-dir': join(files.folder, 'volume-plugins'),
    'kube-api-qps': 200,
    'kube-api-burst': 400,
    // A new node is tainted until the next of these rounds.
    'node-monitor-period': '1s',
  };
}
