import * as builtInKinds from '../kind/built-in';
import { createKind, type Kind, kindId, splitApiVersion } from '../kind/kind';
import { isList, jsonEqual, listAt, stringAt, valueAt } from '../object/json';
import type { KubeObject } from '../object/object';
import { Subject } from '../libraries/rx';
import type { Api } from './api';
import { ConnectionError, ForbiddenError, hasCode, NotFoundError } from '../errors';
import { groupVersionPath } from './paths';

const BUILT_IN = new Map(Object.values<Kind>(builtInKinds).map((kind) => [kindId(kind), kind]));
const AGGREGATED = 'application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,application/json';
/** What a declaration may have guessed wrong. */
const GUESSES = ['plural', 'scope', 'hasStatus'] as const;

type KindType = Pick<Kind, 'apiVersion' | 'kind'>;

/** What one group serves at one version. */
interface Served {
  readonly resources: readonly unknown[];
  readonly kinds: readonly Kind[];
}

function kindsAmong(resources: readonly unknown[], apiVersion: string): Kind[] {
  const { group, version } = splitApiVersion(apiVersion);
  const names = new Set(resources.map((resource) => stringAt(resource, 'name')));
  const builtIn = !group.includes('.') || /^[^.]+(\.authorization|\.apiserver)?\.k8s\.io$/.test(group);
  return resources.flatMap((resource) => {
    const plural = stringAt(resource, 'name');
    const kind = stringAt(resource, 'kind');
    if (!plural || !kind || plural.includes('/')) return [];
    const scope = valueAt(resource, 'namespaced') ? 'Namespaced' : 'Cluster';
    return createKind(
      { group, version, kind, plural, scope, hasStatus: names.has(`${plural}/status`) },
      builtIn,
    );
  });
}

/** Two resources may share a kind, so one that has both names goes first. */
function counterpart(declared: Kind, served: readonly Kind[]): Kind | undefined {
  const named = served.filter(({ kind }) => kind === declared.kind);
  const hasPlural = ({ plural }: Kind): boolean => plural === declared.plural;
  return named.find(hasPlural) ?? named[0] ?? served.find(hasPlural);
}

/** How a declared kind differs from the server's, and the cure. Undefined if it does not. */
export function describeMismatch(declared: Kind, served: Kind): string | undefined {
  const wrong = GUESSES.filter((field) => declared[field] !== served[field]);
  if (wrong.length === 0) return undefined;
  const fieldsOf = (kind: Kind): string =>
    wrong.map((field) => `${field}: ${JSON.stringify(kind[field]).replaceAll('"', "'")}`).join(', ');
  return (
    `${declared.kind} in ${declared.apiVersion} is declared with \`${fieldsOf(declared)}\`, but the server has ` +
    `\`${fieldsOf(served)}\`. Generated RBAC and webhook rules go by the declaration, so correct it`
  );
}

export function notServed({ kind, apiVersion }: KindType): NotFoundError {
  return new NotFoundError(`the server does not serve kind ${kind} in ${apiVersion}`, 404, 'NotFound');
}

/** Asks the server which kinds it serves, and how. Only an answer shows that a kind is absent; all else throws. */
export class Discovery {
  /** An answer has differed from the last, so `known` may too. */
  readonly changes = new Subject<void>();
  private readonly versions = new Map<string, Served>();
  /** Where each `anyVersion` kind was last found, by its id. */
  private readonly preferred = new Map<string, string>();
  private readonly reported = new Set<string>();

  constructor(private readonly api: Api) {}

  /** Always asks, since kinds come and go. Empty when the version is not served. */
  async kindsIn(apiVersion: string, signal?: AbortSignal): Promise<Kind[]> {
    const resources = await this.resourcesIn(apiVersion, signal);
    const kinds = kindsAmong(resources, apiVersion);
    const isNews = !jsonEqual(resources, this.versions.get(apiVersion)?.resources ?? []);
    if (kinds.length === 0) this.versions.delete(apiVersion);
    else this.versions.set(apiVersion, { resources, kinds });
    if (isNews) this.changes.next();
    return [...kinds];
  }

  /** Always asks. The kind with the server's plural, scope and status subresource; undefined if it is not served. */
  async find(declared: Kind, signal?: AbortSignal): Promise<Kind | undefined> {
    if (declared.anyVersion) await this.choose(declared, signal);
    else await this.kindsIn(declared.apiVersion, signal);
    const served = this.lookUp(declared);
    return served && this.known(declared);
  }

  /** Like `find`, but it asks only about a kind that it has not seen, and gives one that is not served as declared. */
  async correct<T extends KubeObject>(declared: Kind<T>, signal?: AbortSignal): Promise<Kind<T>> {
    if (declared.builtIn) return declared;
    try {
      if (!this.lookUp(declared)) await this.find(declared, signal);
    } catch (error) {
      // Whoever may not use discovery can still use a kind that is declared right.
      if (!(error instanceof ForbiddenError)) throw error;
    }
    return this.known(declared);
  }

  /** Like `correct`, by the last answer. */
  known<T extends KubeObject>(declared: Kind<T>): Kind<T> {
    const served = declared.builtIn ? undefined : this.lookUp(declared);
    if (!served) return declared;
    const { version, apiVersion, plural, scope, hasStatus } = served;
    if (version === declared.version && GUESSES.every((field) => declared[field] === served[field]))
      return declared;
    return { ...declared, version, apiVersion, plural, scope, hasStatus };
  }

  /** By the last answer. */
  hasSubresource({ apiVersion, plural }: Kind, subresource: string): boolean {
    const { resources = [] } = this.versions.get(apiVersion) ?? {};
    return resources.some((resource) => stringAt(resource, 'name') === `${plural}/${subresource}`);
  }

  /** The kind of a manifest. Throws a NotFoundError when the server does not serve it. */
  async resolve(type: KindType, signal?: AbortSignal): Promise<Kind> {
    const isIt = ({ kind }: Kind): boolean => kind === type.kind;
    const kind =
      BUILT_IN.get(kindId(type)) ??
      this.versions.get(type.apiVersion)?.kinds.find(isIt) ??
      (await this.kindsIn(type.apiVersion, signal)).find(isIt);
    if (!kind) throw notServed(type);
    return kind;
  }

  /** The server lists a group's versions from the most preferred, and not each of them has every kind. */
  private async choose(declared: Kind, signal?: AbortSignal): Promise<void> {
    const groups = await this.read('/apis', 'groups', signal);
    const group = groups.find((entry) => stringAt(entry, 'name') === declared.group);
    for (const entry of listAt(group, 'versions')) {
      const apiVersion = `${declared.group}/${stringAt(entry, 'version') ?? ''}`;
      if (!counterpart(declared, await this.kindsIn(apiVersion, signal))) continue;
      this.preferred.set(kindId(declared), apiVersion);
      return;
    }
    this.preferred.delete(kindId(declared));
  }

  private lookUp(declared: Kind): Kind | undefined {
    const apiVersion = declared.anyVersion ? this.preferred.get(kindId(declared)) : declared.apiVersion;
    const served = counterpart(declared, this.versions.get(apiVersion ?? '')?.kinds ?? []);
    const mismatch = served && describeMismatch(declared, served);
    if (mismatch && !this.reported.has(mismatch)) {
      this.reported.add(mismatch);
      // Many a kind that is only read has no status subresource, and then nothing depends on the guess.
      const matters = served.plural !== declared.plural || served.scope !== declared.scope;
      this.api.env.log[matters ? 'warn' : 'debug'](mismatch);
    }
    return served;
  }

  /** The server's 404 for a group is plain text, like a proxy's, so the list of groups has to confirm it. */
  private async resourcesIn(apiVersion: string, signal?: AbortSignal): Promise<readonly unknown[]> {
    const path = groupVersionPath(splitApiVersion(apiVersion));
    try {
      return await this.read(path, 'resources', signal);
    } catch (error) {
      if (!hasCode(error, 404)) throw error;
    }
    // It may have come between the two questions.
    return (await this.isListed(apiVersion, signal)) ? this.read(path, 'resources', signal) : [];
  }

  private async isListed(apiVersion: string, signal?: AbortSignal): Promise<boolean> {
    const { group, version } = splitApiVersion(apiVersion);
    if (!group) return (await this.read('/api', 'versions', signal)).includes(version);
    const entryIn = (groups: readonly unknown[], ...namePath: string[]): unknown =>
      listAt(
        groups.find((entry) => stringAt(entry, ...namePath) === group),
        'versions',
      ).find((entry) => stringAt(entry, 'version') === version);
    if (!entryIn(await this.read('/apis', 'groups', signal), 'name')) return false;
    // That list has the group of a CRD that is not established. Only the much longer form tells.
    const detailed = await this.api.json({ method: 'GET', path: '/apis', accept: AGGREGATED, signal });
    if (stringAt(detailed, 'kind') !== 'APIGroupDiscoveryList') return true;
    return listAt(entryIn(listAt(detailed, 'items'), 'metadata', 'name'), 'resources').length > 0;
  }

  private async read(path: string, field: string, signal?: AbortSignal): Promise<readonly unknown[]> {
    const document = await this.api.json({ method: 'GET', path, signal });
    const list = valueAt(document, field);
    if (isList(list)) return list;
    // Go writes an empty list as null.
    if (list === null) return [];
    throw new ConnectionError(`GET ${path} did not return a discovery document`);
  }
}
