import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type * as models from '@kubernetes/client-node' with { 'resolution-mode': 'import' };
import { YamlDocument } from '../codec/yaml-document';
import { YamlError } from '../codec/yaml-parser';
import { isList, isRecord, listAt, mapValues, valueAt } from '../object/json';
import type { User } from './impersonation';

/** A kubeconfig in the form that client-node's `loadFromOptions` takes. */
export interface KubeConfigEntries {
  readonly clusters: models.Cluster[];
  readonly users: models.User[];
  readonly contexts: models.Context[];
  readonly currentContext: string;
}

/** client-node's cluster, with the rest of a kubeconfig's fields. */
export interface Cluster extends models.Cluster {
  readonly disableCompression?: boolean;
  /** The extension that is meant for a login plugin. */
  readonly execConfig?: unknown;
}

const NOT_TEXT = new Set([
  'insecure-skip-tls-verify',
  'disable-compression',
  'provideClusterInfo',
  'extension',
]);

type PathResolver = (path: string | undefined) => string | undefined;

/** Paths in the file are relative to its folder. Errors never quote it, since it holds credentials. */
export function readKubeConfigFile(file: string): KubeConfigEntries {
  const raw = parseCredentials(readFileSync(file));
  const absolute: PathResolver = (path) => (path ? resolve(dirname(file), path) : undefined);
  const entries = <T>(field: string, read: (name: string, body: unknown, absolute: PathResolver) => T): T[] =>
    listAt(raw, `${field}s`).map((entry) =>
      read(textAt(entry, 'name') ?? '', valueAt(entry, field), absolute),
    );
  return {
    clusters: entries('cluster', clusterOf),
    users: entries('user', userOf),
    contexts: entries('context', contextOf),
    currentContext: textAt(raw, 'current-context') ?? '',
  };
}

/** The form that client-node gives a pod's token, which is reread as it rotates. */
export function tokenFileProvider(tokenFile: string): unknown {
  return { name: 'tokenFile', config: { tokenFile } };
}

/** Only the first document counts, as in kubectl. */
export function parseCredentials(bytes: Uint8Array): unknown {
  try {
    const [document] = YamlDocument.parseAll(bytes, { allowRepeatedKeys: true });
    return document?.value((path) => !path.some((field) => NOT_TEXT.has(field)));
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    // eslint-disable-next-line preserve-caught-error -- the parser's message quotes the credentials
    throw new Error(`invalid YAML (${error.code}) at line ${error.line}${error.hint}`);
  }
}

/** Ignoring a token of another type would connect as nobody, and ignoring `as` with too many rights. */
function textAt(entry: unknown, field: string): string | undefined {
  const value = valueAt(entry, field) ?? undefined;
  if (value === undefined || typeof value === 'string') return value;
  throw new Error(`${field} must be a string`);
}

function textsAt(entry: unknown, field: string): readonly string[] | undefined {
  const value = valueAt(entry, field) ?? undefined;
  if (value === undefined) return undefined;
  if (isList(value) && value.every((item) => typeof item === 'string')) return value;
  throw new Error(`${field} must be a list of strings`);
}

/** The path in a field whose `-data` twin overrides it. */
function fileAt(entry: unknown, field: string): string | undefined {
  return textAt(entry, `${field}-data`) ? undefined : textAt(entry, field);
}

function clusterOf(name: string, cluster: unknown, absolute: PathResolver): Cluster {
  const server = textAt(cluster, 'server')?.replace(/\/$/, '') ?? '';
  const forPlugin = listAt(cluster, 'extensions').find(
    (entry) => valueAt(entry, 'name') === 'client.authentication.k8s.io/exec',
  );
  return {
    name,
    // kubectl takes `host:port` for plain HTTP.
    server: server && !server.includes('://') ? `http://${server}` : server,
    caData: textAt(cluster, 'certificate-authority-data'),
    caFile: absolute(fileAt(cluster, 'certificate-authority')),
    skipTLSVerify: valueAt(cluster, 'insecure-skip-tls-verify') === true,
    tlsServerName: textAt(cluster, 'tls-server-name'),
    proxyUrl: textAt(cluster, 'proxy-url'),
    disableCompression: valueAt(cluster, 'disable-compression') === true || undefined,
    execConfig: valueAt(forPlugin, 'extension'),
  };
}

function userOf(name: string, user: unknown, absolute: PathResolver): User {
  const tokenFile = absolute(textAt(user, 'tokenFile') ?? textAt(user, 'token-file'));
  const exec = valueAt(user, 'exec');
  const command = textAt(exec, 'command');
  const extra = valueAt(user, 'as-user-extra');
  return {
    name,
    authProvider: tokenFile ? tokenFileProvider(tokenFile) : valueAt(user, 'auth-provider'),
    exec: isRecord(exec) && command?.includes('/') ? { ...exec, command: absolute(command) } : exec,
    certData: textAt(user, 'client-certificate-data'),
    certFile: absolute(fileAt(user, 'client-certificate')),
    keyData: textAt(user, 'client-key-data'),
    keyFile: absolute(fileAt(user, 'client-key')),
    token: textAt(user, 'token'),
    username: textAt(user, 'username'),
    password: textAt(user, 'password'),
    impersonateUser: textAt(user, 'as'),
    impersonateUid: textAt(user, 'as-uid'),
    impersonateGroups: textsAt(user, 'as-groups'),
    impersonateExtra: isRecord(extra) ? mapValues(extra, (_, key) => textsAt(extra, key)) : undefined,
  };
}

function contextOf(name: string, context: unknown): models.Context {
  return {
    name,
    cluster: textAt(context, 'cluster') ?? '',
    user: textAt(context, 'user') ?? '',
    namespace: textAt(context, 'namespace'),
  };
}
