import type { Manifest } from '@evenkeel/runtime';
import { readManifest } from '../document/read';
import { LIMITS } from '../limits';

/** Reads the inlined objects of one devfile. They share one budget, since a variable or an alias makes each cheap to write. */
export function manifestReader(): (inlined: string) => Manifest {
  const spent = { tokens: 0 };
  let [written, expanded] = [0, 0];
  const check = (): void => {
    if (Math.max(written, expanded) > LIMITS.inlinedSize)
      throw new Error(
        `the inlined objects together are larger than the limit of ${LIMITS.inlinedSize / 1024} KiB`,
      );
  };
  return (inlined) => {
    written += inlined.length;
    check();
    const manifest = readManifest(inlined, spent);
    expanded += JSON.stringify(manifest).length;
    check();
    return manifest;
  };
}
