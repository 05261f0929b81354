import type { ResolvedWorkspace } from '@evenkeel/devfile';
import { NO_REQUESTS } from '@evenkeel/devfile/internal';
import {
  AdmissionAnnotation,
  approvalPrefix,
  authorshipOf,
  partsOf,
} from '@evenkeel/devworkspace-api/internal';
import { isRecord, jsonEqual, jsonHash, stringAt } from '@evenkeel/runtime';
import { tryParseJson } from '@evenkeel/runtime/internal';
import { readAutomounts } from '../automount/automounts';
import { resolveDevfile } from '../imports/resolve';
import { failureOf } from '../status/outcome';
import type { Reconcile } from '../workspace/reconcile';

// Admission sees only the devfile, while what it refers to can change at any time. So the manager notes what
// each source held when it was named, and from then on only an approval moves that note.

const { seen, approve } = AdmissionAnnotation;
const AUTOMOUNTS = 'automounts';
/** Matches no digest. */
const UNSEEN = '';

interface Source {
  readonly key: string;
  readonly digest: string;
  readonly description: string;
  /** Set where the digest covers only what an import asks for. Without it, any change is for the creator to approve. */
  readonly importName?: string;
}

export interface Sighting {
  readonly changed: readonly Source[];
  /** Approves the devfile and its sources as they are now. */
  readonly approval: string;
}

function importKey(reference: unknown): string {
  return `import/${jsonHash(reference)}`;
}

/** Everything by which someone else could change what runs. The operator's own namespace is its administrators'. */
function restrictedSources(reconcile: Reconcile, { origins }: ResolvedWorkspace): Source[] {
  const isAdministered = (namespace: string | undefined): boolean =>
    namespace === reconcile.setup.configuration.namespace;
  const { ref, object, isTrusted } = reconcile.external;
  const sources = origins.imports
    .filter(({ reference }) => !isAdministered(reference.kubernetes?.namespace))
    .map(({ name, reference, content }) => ({
      key: `content/${jsonHash(reference)}`,
      digest: content,
      description: `import ${name}`,
    }));
  if (ref && !isTrusted && !isAdministered(ref.namespace)) {
    // Not a digest of its content, which may hold a proxy's password.
    const digest = object ? `${object.metadata.uid}/${object.metadata.generation ?? 0}` : 'none';
    sources.push({
      key: `config/${ref.namespace}/${ref.name}`,
      digest,
      description: `configuration ${ref.name}`,
    });
  }
  return [
    ...sources,
    { key: AUTOMOUNTS, digest: readAutomounts(reconcile).hash, description: 'the set of automounts' },
  ];
}

function sourcesOf(reconcile: Reconcile, devfile: ResolvedWorkspace): Source[] {
  return [
    ...devfile.origins.imports.map(({ name, reference, requests }) => ({
      key: importKey(reference),
      digest: requests,
      description: `import ${name}`,
      importName: name,
    })),
    ...(reconcile.isRestricted ? restrictedSources(reconcile, devfile) : []),
  ];
}

function notesOf(reconcile: Reconcile): unknown {
  return tryParseJson(reconcile.annotation(seen) ?? '{}');
}

/** Without an author, nothing that an import asks for is granted, whatever it held before. */
function needsSighting(reconcile: Reconcile): boolean {
  return (
    reconcile.setup.trustsAuthors ||
    reconcile.isRestricted ||
    authorshipOf(reconcile.workspace, reconcile.registration) !== undefined
  );
}

/** Without a value, it takes the workspace over and says nothing of its sources. */
export function approveCommand(
  { workspace: { metadata, spec }, namespace }: Reconcile,
  value = approvalPrefix(spec),
): string {
  return `"kubectl annotate --overwrite -n ${namespace} devworkspace/${metadata.name} ${approve}=${value}"`;
}

/** Looks at the sources of a workspace that is not starting, so that none can change unnoticed before it does. */
export async function sightAtRest(reconcile: Reconcile): Promise<void> {
  const before = notesOf(reconcile);
  const isNew = (key: string): boolean => stringAt(before, key) === undefined;
  const imports = partsOf(reconcile.workspace.spec)
    .flatMap(({ type, value }) => (type === 'import' ? importKey(value) : []))
    .filter(isNew);
  const isDue =
    imports.length > 0 ||
    reconcile.annotation(approve) !== undefined ||
    (reconcile.isRestricted && isNew(AUTOMOUNTS));
  if (!isDue || !needsSighting(reconcile)) return;
  // Its next start reports a failure.
  const failure = await failureOf(resolveDevfile(reconcile).then((devfile) => sight(reconcile, devfile)));
  if (!failure || imports.length === 0) return;
  // Nobody has seen what an import that cannot be read will hold, so what it then asks for needs an approval.
  const notes = Object.fromEntries(imports.map((key) => [key, NO_REQUESTS]));
  await reconcile.edit({ [seen]: JSON.stringify({ ...(isRecord(before) && before), ...notes }) });
}

/** Notes the sources that are new or approved, and tells which of the others have changed. */
export async function sight(reconcile: Reconcile, devfile: ResolvedWorkspace): Promise<Sighting> {
  const sources = sourcesOf(reconcile, devfile);
  const prefix = approvalPrefix(reconcile.workspace.spec);
  const approval = prefix + jsonHash(sources.map(({ digest }) => digest));
  if (!needsSighting(reconcile)) return { changed: [], approval };
  const [before, given] = [notesOf(reconcile), reconcile.annotation(approve)];
  // An approval of other sources says that its user has not seen these. A takeover says nothing of them.
  const isMistaken = given !== undefined && given !== prefix;
  const noteOf = ({ key, digest }: Source): string =>
    given === approval ? digest : (stringAt(before, key) ?? (isMistaken ? UNSEEN : digest));
  const notes = Object.fromEntries(sources.map((source) => [source.key, noteOf(source)]));
  await reconcile.edit({
    [approve]: null,
    ...(!jsonEqual(notes, before) && { [seen]: JSON.stringify(notes) }),
  });
  return { changed: sources.filter(({ key, digest }) => notes[key] !== digest), approval };
}
