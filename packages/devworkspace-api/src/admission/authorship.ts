import {
  type AdmissionUser,
  isList,
  isRecord,
  jsonHash,
  listAt,
  type Manifest,
  type MutatingWebhookConfiguration,
  stringAt,
  valueAt,
} from '@evenkeel/runtime';
import { tryParseJson } from '@evenkeel/runtime/internal';
import { AdmissionAnnotation } from './admission';
import type { Plugin } from '../devfile/template';
import type { DevWorkspace } from '../kinds/devworkspace';

// Who wrote which part of a devfile. Admission keeps the record, and the workspace controller goes by it.

type Spec = DevWorkspace['spec'];
type Registration = MutatingWebhookConfiguration | undefined;

export interface Author extends AdmissionUser {
  /** The keys of the parts that this user was the last to change. */
  readonly parts: readonly string[];
}

export interface Authorship {
  /** Everyone who has changed the devfile since it was made or approved, the latest first. */
  readonly authors: readonly [Author, ...Author[]];
  /** False if someone who is not on record has had a hand in it too. */
  readonly isComplete: boolean;
  /** Whether admission has seen the user whom the creator label names. */
  readonly isCreatorConfirmed: boolean;
}

/** A piece of a devfile that can make the manager create an object: an import, or what a component inlines. */
export interface Part {
  readonly key: string;
  readonly type: 'import' | 'manifest';
  /** Of the import or the component. */
  readonly name: string;
  readonly value: unknown;
}

/** What an import points at, without its overrides. */
export type ImportReference = Pick<Plugin, 'kubernetes' | 'uri' | 'id' | 'registryUrl'>;

export function referenceOf({ kubernetes, uri, id, registryUrl }: ImportReference): ImportReference {
  return { kubernetes, uri, id, registryUrl };
}

/** It takes any JSON, since a mutator runs before the schema is checked. */
export function partsOf(spec: unknown): Part[] {
  const nameOf = (element: unknown): string => stringAt(element, 'name') ?? '';
  const manifests = (place: string, owner: unknown): Part[] =>
    listAt(owner, 'components').flatMap((component) => {
      const value = valueAt(component, 'kubernetes') ?? valueAt(component, 'openshift');
      const name = nameOf(component);
      return value ? { key: `${place}/${name}`, type: 'manifest', name, value } : [];
    });
  const imported = (key: string, name: string, plugin: unknown): Part[] =>
    isRecord(plugin)
      ? [{ key, type: 'import', name, value: referenceOf(plugin) }, ...manifests(key, plugin)]
      : [];
  const template = valueAt(spec, 'template');
  return [
    ...manifests('components', template),
    ...imported('parent', 'parent', valueAt(template, 'parent')),
    ...listAt(template, 'components').flatMap((it) =>
      imported(`plugins/${nameOf(it)}`, nameOf(it), valueAt(it, 'plugin')),
    ),
    ...listAt(spec, 'contributions').flatMap((it) => imported(`contributions/${nameOf(it)}`, nameOf(it), it)),
  ];
}

/** What an author answers for. Starting a workspace or choosing its routing vouches for nothing. */
export function devfileOf(spec: Spec): Pick<NonNullable<Spec>, 'template' | 'contributions'> {
  return { template: spec?.template ?? {}, contributions: spec?.contributions ?? [] };
}

/** An approval begins with this, so that it holds only for the devfile that its user was shown. */
export function approvalPrefix(spec: Spec): string {
  return `${jsonHash(devfileOf(spec))}-`;
}

/** Names one unbroken spell of admission. Nobody can know it beforehand, so a record that has it was made in that spell. */
export function spellOf(registration: Registration): string | undefined {
  const since = registration?.metadata.annotations?.[AdmissionAnnotation.protectedSince];
  return since === undefined ? undefined : jsonHash([registration?.metadata.uid, since]);
}

/** Whether admission has seen every write to this object. */
export function isBornUnderAdmission({ metadata }: Manifest, registration: Registration): boolean {
  const since = registration?.metadata.annotations?.[AdmissionAnnotation.protectedSince];
  if (!registration || since === undefined) return false;
  return (
    Date.parse(stringAt(metadata, 'creationTimestamp') ?? '') >
    Date.parse(since || registration.metadata.creationTimestamp)
  );
}

export function authorshipRecord(authorship: Authorship, registration: Registration): string {
  const { authors, ...rest } = authorship;
  const [latest, ...earlier] = authors;
  return JSON.stringify({ ...latest, earlier, ...rest, spell: spellOf(registration) });
}

function readAuthor(record: unknown): Author {
  const extra = valueAt(record, 'extra');
  const texts = (owner: unknown, key: string): string[] => listAt(owner, key).map(String);
  return {
    username: stringAt(record, 'username') ?? '',
    uid: stringAt(record, 'uid') ?? '',
    groups: texts(record, 'groups'),
    extra: Object.fromEntries(
      Object.keys(isRecord(extra) ? extra : {}).map((key) => [key, texts(extra, key)]),
    ),
    parts: texts(record, 'parts'),
  };
}

function recordOn({ metadata }: DevWorkspace): unknown {
  return tryParseJson(metadata.annotations?.[AdmissionAnnotation.editor] ?? '');
}

/** What the workspace claims, whoever wrote it. */
export function claimedAuthorship(workspace: DevWorkspace): Authorship | undefined {
  const record = recordOn(workspace);
  const latest = readAuthor(record);
  if (!latest.username) return undefined;
  if (isList(valueAt(record, 'parts'))) {
    return {
      authors: [latest, ...listAt(record, 'earlier').map(readAuthor)],
      isComplete: valueAt(record, 'isComplete') === true,
      isCreatorConfirmed: valueAt(record, 'isCreatorConfirmed') === true,
    };
  }
  // The first format names only whoever last changed the spec, who may never have looked at the imports.
  const isComplete = latest.username === workspace.metadata.annotations?.[AdmissionAnnotation.creatorName];
  const parts = partsOf(workspace.spec)
    .map(({ key }) => key)
    .filter((key) => isComplete || key.startsWith('components/'));
  return { authors: [{ ...latest, parts }], isComplete, isCreatorConfirmed: true };
}

/** Undefined if the record is missing, or could have been forged while admission was not registered. */
export function authorshipOf(workspace: DevWorkspace, registration: Registration): Authorship | undefined {
  const spell = spellOf(registration);
  const isGenuine =
    isBornUnderAdmission(workspace, registration) ||
    (spell !== undefined && stringAt(recordOn(workspace), 'spell') === spell);
  return isGenuine ? claimedAuthorship(workspace) : undefined;
}

/** The DevWorkspace Operator's registration, which is taken over in place, guarded the creator label too. */
export function isCreatorKnown(workspace: DevWorkspace, registration: Registration): boolean {
  if (!registration) return false;
  return (
    Date.parse(workspace.metadata.creationTimestamp) >= Date.parse(registration.metadata.creationTimestamp) ||
    authorshipOf(workspace, registration)?.isCreatorConfirmed === true
  );
}
