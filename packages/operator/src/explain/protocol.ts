// What the command and a replica say to each other: one line of JSON each way. It is not HTTP, so that no URL which
// a controller is made to fetch can reach it. Releases differ, so a change that old ones cannot read raises VERSION.

import {
  type Explanation,
  isRecord,
  jsonHash,
  type Kind,
  type KubeObject,
  type Overview,
} from '@evenkeel/runtime';

export const VERSION = 1;
/** On the pod's loopback, which only the API server's port-forward reaches. */
export const POD_PORT = 18471;
export const MAX_QUESTION_BYTES = 2 * 1024 * 1024;
export const MAX_ANSWER_BYTES = 16 * 1024 * 1024;
/** A question has room for no more. */
export const MAX_LISTED = 100_000;
/** As many as an overview has. */
export const MAX_CLAIMS = 60;
/** The API server refuses a token with this audience, so it opens nothing else. */
export const TOKEN_AUDIENCE = 'evenkeel.dev/explain';

export type KindNames = Pick<Kind, 'group' | 'version' | 'kind' | 'plural' | 'scope'>;

/** One object, as the caller has just read it. */
export interface Claim extends Pick<KindNames, 'group' | 'version' | 'kind'> {
  readonly name: string;
  readonly namespace?: string | undefined;
  readonly resourceVersion: string;
  readonly proof: string;
}

/** With no `objects`, it asks where to look. */
export interface Question {
  readonly objects?: readonly Claim[];
  /** A `listedAs` for each object that the caller could list. */
  readonly listed?: readonly string[];
  /** Of the replica's own ServiceAccount. Whoever can get one could read what the replica reads. */
  readonly token?: string | undefined;
}

export interface Answer {
  /** `unproven` is also the answer for an object that does not exist, or that the replica may not get. */
  readonly refusal?: 'unproven' | 'busy' | 'failed';
  readonly explanations?: readonly Explanation[];
  /** Those of `listed` that are worth a question. */
  readonly noteworthy?: readonly string[];
  readonly notStarted?: Overview['notStarted'];
  readonly kinds?: readonly KindNames[];
}

/**
 * Shows that the caller can `get` the object, with no credential: only one who has all of it can work this out.
 * `audience` is the replica's namespace, so that a pod which poses as one learns nothing that it could use.
 */
export function proofOfGet(audience: string, object: KubeObject): string {
  // An item of a list lacks the first two.
  const { apiVersion, kind, metadata, ...content } = object;
  return jsonHash([audience, { ...metadata, managedFields: undefined }, content]);
}

/** It proves no right, since a uid is also in Events and in the object's children. */
export function listedAs(audience: string, uid: string): string {
  return jsonHash([audience, uid]).slice(0, 16);
}

export function toLine(message: Question | Answer): string {
  return `${JSON.stringify({ version: VERSION, ...message })}\n`;
}

/** Only its outline is checked: whoever uses a field that is amiss fails, and answers nothing. */
export function isMessage(value: unknown): value is Question & Answer & { readonly version: unknown } {
  return isRecord(value) && 'version' in value;
}

/** Undefined if the chunks end first. */
export async function readLine(
  chunks: AsyncIterable<Uint8Array>,
  maxBytes: number,
): Promise<string | undefined> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    parts.push(chunk);
    size += chunk.length;
    if (size > maxBytes) throw new RangeError(`the message exceeds ${maxBytes} bytes`);
    if (chunk.includes(0x0a)) return Buffer.concat(parts).toString();
  }
  return undefined;
}
