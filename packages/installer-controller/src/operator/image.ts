import { Deployment, listAt, stringAt } from '@evenkeel/runtime';
import { mergePatch } from '@evenkeel/runtime/internal';
import { type Bundle, patched } from '../bundle/bundle';
import type { InstallRequest } from '../che-cluster/request';
import { isA } from '../install/known-kinds';

const MANAGER = 'devworkspace-controller-manager';

/** `hostname/organization/name`, where a part that is not given stays the image's own. */
export function airGapped(image: string, { hostname, organization }: InstallRequest['airGap']): string {
  if (!hostname && !organization) return image;
  const segments = image.split('/');
  const host = segments.length < 3 ? 'docker.io' : segments[0];
  const path = segments.slice(segments.length < 3 ? 0 : 1, -1).join('/');
  return [hostname || host, organization || path, segments.at(-1)].filter(Boolean).join('/');
}

/** Sets the image of the manager's first container. Without a default, the manifest's own is that. */
export function withImage(
  bundle: Bundle,
  request: InstallRequest,
  defaultImage: string | undefined,
  imageVariables: readonly string[] = [],
): Bundle {
  const deployments = bundle.filter(({ manifest }) => isA(Deployment, manifest));
  const manager = deployments.find(({ manifest }) => manifest.metadata.name === MANAGER) ?? deployments[0];
  if (!manager) return bundle;

  const [first, ...others] = listAt(manager.manifest, 'spec', 'template', 'spec', 'containers');
  const image = request.image || airGapped(defaultImage ?? stringAt(first, 'image') ?? '', request.airGap);
  const env = listAt(first, 'env').map((variable) => {
    const value = stringAt(variable, 'value');
    return value && imageVariables.includes(stringAt(variable, 'name') ?? '')
      ? mergePatch(variable, { value: airGapped(value, request.airGap) })
      : variable;
  });
  const containers = [mergePatch(first, { image, ...(env.length > 0 && { env }) }), ...others];
  const patch = { spec: { template: { spec: { containers } } } };
  return bundle.map((object) => (object === manager ? patched(object, patch) : object));
}
