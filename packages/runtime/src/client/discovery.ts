import * as builtInKinds from '../kind/built-in';
import { createKind, type Kind, kindId, splitApiVersion } from '../kind/kind';
import { listAt, stringAt, valueAt } from '../object/json';
import type { Api } from './api';
import { NotFoundError } from './errors';
import { groupVersionPath } from './paths';

const BUILT_IN = new Map(Object.values<Kind>(builtInKinds).map((kind) => [kindId(kind), kind]));

/** Asks the server which kinds it serves. */
export class Discovery {
  private readonly found = new Map<string, Kind>();

  constructor(private readonly api: Api) {}

  /** Always asks, since kinds come and go. Empty when the version is not served; any other failure throws. */
  async kindsIn(apiVersion: string, signal?: AbortSignal): Promise<Kind[]> {
    const { group, version } = splitApiVersion(apiVersion);
    let document: unknown;
    try {
      document = await this.api.json({ method: 'GET', path: groupVersionPath({ group, version }), signal });
    } catch (error) {
      if (error instanceof NotFoundError) return [];
      throw error;
    }
    const resources = listAt(document, 'resources');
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

  /** The kind of a manifest. Throws a NotFoundError when the server does not serve it. */
  async resolve(type: Pick<Kind, 'apiVersion' | 'kind'>, signal?: AbortSignal): Promise<Kind> {
    const id = kindId(type);
    const known = BUILT_IN.get(id) ?? this.found.get(id);
    if (known) return known;
    for (const kind of await this.kindsIn(type.apiVersion, signal)) this.found.set(kindId(kind), kind);
    const kind = this.found.get(id);
    if (!kind)
      throw new NotFoundError(
        `the server does not serve kind ${type.kind} in ${type.apiVersion}`,
        404,
        'NotFound',
      );
    return kind;
  }
}
