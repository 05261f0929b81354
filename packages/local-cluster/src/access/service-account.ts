import { type Client, Namespace, type ObjectName, ServiceAccount, stringAt } from '@evenkeel/runtime';
import { LocalClusterError } from '../errors';

const TOKEN_LIFE_SECONDS = 7 * 24 * 60 * 60;

/** Makes the account and its namespace if they are missing. It grants nothing. */
export async function serviceAccountToken(
  client: Client,
  { name, namespace }: Required<ObjectName>,
): Promise<string> {
  await client.apply(Namespace.manifest({ metadata: { name: namespace } }));
  const account = await client.apply(ServiceAccount.manifest({ metadata: { name, namespace } }));
  const answer = await client.createSubresource(ServiceAccount, account, 'token', {
    apiVersion: 'authentication.k8s.io/v1',
    kind: 'TokenRequest',
    spec: { expirationSeconds: TOKEN_LIFE_SECONDS },
  });
  const token = stringAt(answer, 'status', 'token');
  if (!token) throw new LocalClusterError(`got no token for ${namespace}/${name}`);
  return token;
}
