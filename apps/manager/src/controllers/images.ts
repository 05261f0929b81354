import { VERSION } from '../version';

/** What the Containerfile's own instructions build. */
export const DEFAULT_IMAGE = `localhost/evenkeel:${VERSION}`;

/** `example.test/evenkeel:1` goes with `example.test/evenkeel-project-clone:1`. */
export function projectCloneImageOf(image: string): string {
  const [, repository, tag = '', digest] = /^(.*?)(:[^:/@]+)?(@.*)?$/.exec(image) ?? [];
  if (digest && !tag)
    throw new Error(`${image} has no tag to name its helper by; give --project-clone-image`);
  return `${repository ?? image}-project-clone${tag}`;
}
