import type { Client, Kind, KubeObject, Manifest } from '@evenkeel/runtime';
import type { BundleObject } from '../bundle/bundle';
import { agrees, writeFields, writeWhole } from './write';

/** The keys of the two annotations on an installed object. */
export interface OwnershipAnnotations {
  readonly owner: string;
  readonly hash: string;
}

/** On whose behalf a bundle is installed. */
export interface OwnershipClaim {
  /** The value of the owner annotation. */
  readonly owner: string;
  /** Whether no other owner wants the bundle. Asked at most once a reconcile, before an object is taken over. */
  readonly isSoleOwner: () => Promise<boolean> | boolean;
}

export interface Rules extends OwnershipClaim {
  readonly annotations: OwnershipAnnotations;
  readonly adopt: boolean;
}

type Outcome =
  | { readonly action: 'written' | 'unchanged'; readonly object: KubeObject }
  | { readonly action: 'refused'; readonly object: KubeObject; readonly owner: string | undefined };

function annotated({ manifest, hash }: BundleObject, keys: OwnershipAnnotations, owner: string): Manifest {
  const annotations = { ...manifest.metadata.annotations, [keys.owner]: owner, [keys.hash]: hash };
  return { ...manifest, metadata: { ...manifest.metadata, annotations } };
}

export async function mayAdopt(rules: Rules): Promise<boolean> {
  return rules.adopt && (await rules.isSoleOwner());
}

/** Creates, updates or leaves one object, by who owns it. */
export async function converge(
  client: Client,
  wanted: BundleObject & { readonly kind: Kind },
  live: KubeObject | undefined,
  rules: Rules,
): Promise<Outcome> {
  const { kind, mode, hash } = wanted;
  const { annotations: keys } = rules;
  if (mode === 'create-only') {
    return live
      ? { action: 'unchanged', object: live }
      : { action: 'written', object: await client.create(wanted.manifest) };
  }
  const manifest = annotated(wanted, keys, rules.owner);
  if (!live) return { action: 'written', object: await writeFields(client, manifest) };

  const owner = live.metadata.annotations?.[keys.owner];
  if (owner === undefined) {
    if (mode !== 'shared' && !(await mayAdopt(rules))) return { action: 'refused', object: live, owner };
  } else if (owner !== rules.owner) {
    const isSameSource = live.metadata.annotations?.[keys.hash] === hash;
    if (isSameSource && (await agrees(client, annotated(wanted, keys, owner), live)))
      return { action: 'unchanged', object: live };
    if (!(await rules.isSoleOwner())) return { action: 'refused', object: live, owner };
  }
  const object = await (mode === 'shared'
    ? writeFields(client, manifest, live)
    : writeWhole(client, kind, manifest, live));
  return {
    action: object.metadata.resourceVersion === live.metadata.resourceVersion ? 'unchanged' : 'written',
    object,
  };
}
