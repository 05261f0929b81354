import type { Platform } from '@evenkeel/devworkspace-api';
import { type Bundle, BundleError } from '../bundle/bundle';
import type { InstallRequest } from '../che-cluster/request';
import { inOrder, placed } from './arrange';
import { withoutPlaceholderCa } from './ca-bundle';
import { withDomain } from './domain';
import { withImage } from './image';
import type { PlatformBundles } from './templates';

export interface Operator {
  readonly bundles: PlatformBundles;
  readonly namespace: string;
  readonly image: string | undefined;
}

/** The objects that one CheCluster wants, made afresh. The bundles are never changed. */
export function render(operator: Operator, platform: Platform, request: InstallRequest): Bundle {
  const { bundles, namespace, image } = operator;
  const source = bundles[platform];
  if (!source)
    throw new BundleError(
      `the bundle has no folder "${platform}", which this cluster needs; add it and restart`,
    );
  const isKubernetes = platform === 'kubernetes';
  const { keepNamespaces, imageVariables } = bundles;
  const inPlace = placed(source.map(withoutPlaceholderCa), namespace, isKubernetes, keepNamespaces);
  const objects = withImage(inPlace, request, image, imageVariables);
  return inOrder(isKubernetes ? withDomain(objects, request.ingressDomain, namespace) : objects);
}

/** A rendering for each platform, with every object that any CheCluster could ask for. */
export function fullRenderings(operator: Operator): Bundle[] {
  const airGap = { hostname: '', organization: '' };
  const request = { enabled: true, allowsKubernetes: true, image: '', ingressDomain: 'example.com', airGap };
  return (['kubernetes', 'openshift'] as const)
    .filter((platform) => operator.bundles[platform])
    .map((platform) => render(operator, platform, request));
}
