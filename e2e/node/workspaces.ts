import { DevWorkspace } from '@evenkeel/devworkspace-api';
import { eventually } from '../support';
import { BUSYBOX_IMAGE } from './images';
import { cluster, PATIENCE } from './installation';

export const namespace = 'default';
export const EPHEMERAL = { 'controller.devfile.io/storage-type': 'ephemeral' };

export const tools = (container = {}, attributes = {}) => ({
  name: 'tools',
  attributes,
  container: { image: BUSYBOX_IMAGE, cpuRequest: '10m', ...container },
});
export const create = (name: string, template: object) =>
  cluster.client.create(
    DevWorkspace.manifest({ metadata: { name, namespace }, spec: { started: true, template } }),
  );
export const setStarted = (name: string, started: boolean) =>
  cluster.client.patch(DevWorkspace, { name, namespace }, { spec: { started } });

/** Waits for a phase, but not once the workspace has failed. */
export async function reach(name: string, phase: string) {
  const status = await eventually(async () => {
    const { status } = (await cluster.client.get(DevWorkspace, { name, namespace })) ?? {};
    if (status?.phase !== phase && status?.phase !== 'Failed')
      throw new Error(`${name} is ${status?.phase}, not ${phase}: ${status?.message}`);
    return status;
  }, PATIENCE);
  expect(`${status.phase}: ${status.message}`).toMatch(new RegExp(`^${phase}:`));
  return status;
}
