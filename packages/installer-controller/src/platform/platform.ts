import { Route } from '@evenkeel/devworkspace-api';
import type { Client } from '@evenkeel/runtime';

/** What `detectPlatform` tells apart. */
export type Distribution = 'kubernetes' | 'openshift-3' | 'openshift-4';

/** Asks discovery each time. A failure to find out throws; it never counts as Kubernetes. */
export async function detectPlatform(client: Pick<Client, 'discover'>): Promise<Distribution> {
  const serves = async (apiVersion: string): Promise<boolean> =>
    (await client.discover(apiVersion)).length > 0;
  if (!(await serves(Route.apiVersion))) return 'kubernetes';
  return (await serves('config.openshift.io/v1')) ? 'openshift-4' : 'openshift-3';
}
