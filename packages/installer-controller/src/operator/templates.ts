import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Bundle, BundleError } from '../bundle/bundle';
import { readBundle } from '../bundle/read-bundle';

/** The operator's manifests for each platform, in any order. */
export interface PlatformBundles {
  readonly kubernetes?: Bundle;
  readonly openshift?: Bundle;
  /** Leaves an object in the namespace that it names. By default, all but cert-manager's go to the operator's. */
  readonly keepNamespaces?: boolean;
  /** The manager's variables that name images, which an air gap rewrites too. Default: none. */
  readonly imageVariables?: readonly string[];
}

/** Reads `kubernetes` and `openshift` in a folder, or their `objects` subfolders. One of the two may be missing. */
export function readTemplates(folder: string): PlatformBundles {
  const paths = ['kubernetes', 'openshift'].map((platform) => join(folder, platform));
  const [kubernetes, openshift] = paths.map((path) => {
    const found = [join(path, 'objects'), path].find((candidate) => existsSync(candidate));
    return found === undefined ? undefined : readBundle(found);
  });
  if (!kubernetes && !openshift) throw new BundleError(`found neither ${paths.join(' nor ')}`);
  return { kubernetes, openshift };
}
