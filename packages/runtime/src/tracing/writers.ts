import type { SpanContext } from '@opentelemetry/api';
import { LRUCache } from 'lru-cache';
import { type Kind, resourceName } from '../kind/kind';
import type { KubeObject } from '../object/object';
import type { Deed } from '../reconcile/hook';
import { pathsOf } from '../reconcile/loops/transition';
import type { Wakeup } from '../reconcile/read-set';

const MAX_MARKS = 10_000;

// A mark is how a write and the change that it makes know each other, with nothing stored on the object.
const versionMark = (kind: Kind, version: string): string => `${resourceName(kind)}@${version}`;
const specMark = ({ metadata }: KubeObject): string => `${metadata.uid}#${metadata.generation ?? ''}`;

function marksLeftBy(deed: Deed): string[] {
  if (deed.type === 'deleted' && deed.uid) return [deed.uid];
  if (deed.type !== 'wrote' || !deed.version) return [];
  const { kind, before, after } = deed.rewrite;
  const isNewSpec = after && (!before || before.metadata.generation !== after.metadata.generation);
  return [versionMark(kind, deed.version), ...(isNewSpec ? [specMark(after)] : [])];
}

/** The likeliest first. A status that someone else writes is their answer to the spec. */
export function marksOn({ kind, change }: Wakeup): string[] {
  const { before, after, version = after?.metadata.resourceVersion } = change;
  const isAnswer = before && after && pathsOf({ kind, ...change }).some(([root]) => root === 'status');
  return [
    ...(version ? [versionMark(kind, version)] : []),
    ...(isAnswer ? [specMark(after)] : []),
    ...(before && !after ? [before.metadata.uid] : []),
  ];
}

/** Remembers which reconciles made the latest writes of one manager. */
export class Writers {
  private readonly byMark = new LRUCache<string, SpanContext>({ max: MAX_MARKS });

  remember(deeds: readonly Deed[], span: SpanContext): void {
    for (const mark of deeds.flatMap(marksLeftBy)) this.byMark.set(mark, span);
  }

  find(marks: readonly string[]): SpanContext | undefined {
    return marks.map((mark) => this.byMark.get(mark)).find(Boolean);
  }
}
