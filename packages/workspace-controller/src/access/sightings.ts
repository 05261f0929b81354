import type { ResolvedWorkspace } from '@evenkeel/devfile';
import { NO_REQUESTS } from '@evenkeel/devfile/internal';
import { AdmissionAnnotation, approvalPrefix, partsOf } from '@evenkeel/devworkspace-api/internal';
import { isRecord, jsonEqual, jsonHash, stringAt } from '@evenkeel/runtime';
import { tryParseJson } from '@evenkeel/runtime/internal';
import { readAutomounts } from '../automount/automounts';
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

/** Whether a source is yet to be noted, or an approval to be taken up. */
export function awaitsSighting(reconcile: Reconcile): boolean {
  const keys = partsOf(reconcile.workspace.spec).flatMap(({ type, value }) =>
    type === 'import' ? importKey(value) : [],
  );
  const notes = notesOf(reconcile);
  return (
    reconcile.annotation(approve) !== undefined ||
    [...keys, ...(reconcile.isRestricted ? [AUTOMOUNTS] : [])].some(
      (key) => stringAt(notes, key) === undefined,
    )
  );
}

/** Nobody has seen what an import that cannot be read will hold, so what it then asks for needs an approval. */
export async function noteUnread(reconcile: Reconcile): Promise<void> {
  const before = notesOf(reconcile);
  const unread = partsOf(reconcile.workspace.spec)
    .filter(({ type }) => type === 'import')
    .map(({ value }) => importKey(value))
    .filter((key) => stringAt(before, key) === undefined);
  if (unread.length === 0) return;
  const notes = Object.fromEntries(unread.map((key) => [key, NO_REQUESTS]));
  await reconcile.edit({ [seen]: JSON.stringify({ ...(isRecord(before) && before), ...notes }) });
}

/** Notes the sources that are new or approved, and tells which of the others have changed. */
export async function sight(
  reconcile: Reconcile,
  devfile: ResolvedWorkspace,
  takesNotes = true,
): Promise<Sighting> {
  const sources = sourcesOf(reconcile, devfile);
  const prefix = approvalPrefix(reconcile.workspace.spec);
  const approval = prefix + jsonHash(sources.map(({ digest }) => digest));
  if (!takesNotes) return { changed: [], approval };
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
