import type { Client } from '../client/client';
import type { Kind } from '../kind/kind';
import type { Logger } from '../log/logger';
import type { KubeObject, Manifest } from '../object/object';

export type Operation = 'CREATE' | 'UPDATE' | 'DELETE' | 'CONNECT';

/** Who is asking. It has the fields of a SubjectAccessReview's subject. */
export interface AdmissionUser {
  readonly username: string;
  /** Empty for users whose authenticator gives none, so it cannot tell those apart. */
  readonly uid: string;
  readonly groups: readonly string[];
  readonly extra: Readonly<Record<string, readonly string[]>>;
}

/** What a `CONNECT` asks for. Which fields it has depends on the subresource. */
export interface ConnectOptions {
  /** Of `exec`. */
  readonly command?: readonly string[];
  /** Of `exec` and `attach`. */
  readonly container?: string;
  readonly stdin?: boolean;
  readonly stdout?: boolean;
  readonly stderr?: boolean;
  readonly tty?: boolean;
  /** Of `portforward`, where the client names them beforehand. */
  readonly ports?: readonly number[];
  /** Of `proxy`. */
  readonly path?: string;
}

interface Objects<T extends KubeObject> {
  CREATE: { readonly object: Manifest<T>; readonly oldObject: undefined };
  UPDATE: { readonly object: T; readonly oldObject: T };
  DELETE: { readonly object: undefined; readonly oldObject: T };
  CONNECT: { readonly object: undefined; readonly oldObject: undefined; readonly options: ConnectOptions };
}

/**
 * One request under review. Its objects are frozen. In a mutator they have not been validated, so a required field may
 * be missing. For a subresource they are what is sent to it, such as a Scale or an Eviction.
 */
export type AdmissionRequest<
  T extends KubeObject = KubeObject,
  Op extends Operation = 'CREATE' | 'UPDATE',
> = {
  [Each in Op]: Objects<T>[Each] & { readonly operation: Each };
}[Op] & {
  readonly kind: Kind;
  /** Empty on a create that relies on `generateName`. */
  readonly name: string;
  readonly namespace: string | undefined;
  readonly subresource: string | undefined;
  readonly user: AdmissionUser;
  readonly dryRun: boolean;
};

/** The tools of a webhook, for one request. */
export interface AdmissionContext {
  /** Limited to the webhook's `access`. Use it to read and to review: a webhook promises to have no side effects. */
  readonly client: Client;
  readonly log: Logger;
  /** Aborts at the webhook's timeout, after which the API server is no longer listening. */
  readonly signal: AbortSignal;
  /** Shows the user a warning, whatever the verdict. The server may cut it at 256 characters. */
  readonly warn: (message: string) => void;
}
