import { randomUUID } from 'node:crypto';
import { rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { KubeConfigLike } from '@evenkeel/runtime';
import { findKubeConfig } from '@evenkeel/runtime/internal';

const CONTEXT = 'evenkeel-local';

/** One user's way into the cluster. */
export interface ClusterAccess {
  /** For `createManager` and `createClient`. It is a plain object, so it loads no ES module. */
  readonly kubeConfig: KubeConfigLike;
  /** For `kubectl`, other processes and client-node's `loadFromFile`. */
  readonly kubeconfigPath: string;
  readonly server: string;
  /** The certificates that vouch for `server`, as PEM. */
  readonly ca: string;
  readonly token: string;
}

type Login = Pick<ClusterAccess, 'server' | 'ca' | 'token'> & { readonly user: string };

export async function writeAccess(
  folder: string,
  { server, ca, user, token }: Login,
): Promise<ClusterAccess> {
  const caData = Buffer.from(ca).toString('base64');
  const kubeconfigPath = join(folder, `${user}.kubeconfig`);
  const cluster = { server, 'certificate-authority-data': caData };
  const file = {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: CONTEXT, cluster }],
    users: [{ name: user, user: { token } }],
    contexts: [{ name: CONTEXT, context: { cluster: CONTEXT, user } }],
    'current-context': CONTEXT,
  };
  // Someone may be reading the one that an earlier call wrote for this user.
  const draft = join(folder, randomUUID());
  await writeFile(draft, JSON.stringify(file, undefined, 2), { mode: 0o600 });
  await rename(draft, kubeconfigPath);
  return { kubeConfig: await findKubeConfig({ path: kubeconfigPath }), kubeconfigPath, server, ca, token };
}
