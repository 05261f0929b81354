import { createEnvironment, type EnvironmentOptions } from '../environment';
import type { Client } from './client';
import { Connection, type ConnectionOptions, openTransport } from './connection';
import { KubeClient } from './kube-client';

/** How `createClient` connects, and whose name its writes carry. */
export interface ClientOptions extends ConnectionOptions, EnvironmentOptions {
  /** The name under which the server records what this client writes. Default: `evenkeel`. */
  readonly fieldManager?: string;
}

/** A client that belongs to no manager. Close it when you are done. */
export interface StandaloneClient extends Client {
  /** Closes its connections. Idle ones do not keep the process alive, so a script need not call it. */
  close(): void;
}

/** A client with no manager behind it, for scripts and tests. It has no cache, so `apply` always sends. */
export async function createClient(options: ClientOptions = {}): Promise<StandaloneClient> {
  const env = createEnvironment(options);
  const connection = new Connection(await openTransport(options, env), env);
  const client = new KubeClient(connection, options.fieldManager ?? 'evenkeel');
  return Object.assign(client, { close: () => connection.api.close() });
}
