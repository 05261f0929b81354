import { CustomResourceDefinition, type JsonRecord, type Kind } from '@evenkeel/runtime';
import { type Conversion, kindId, resourceName } from '@evenkeel/runtime/internal';
import { BUILT_IN_RESOURCES } from '../built-in/resources';
import { resourcesDefinedBy } from '../custom/resources';
import { type Resource, subresourcesOf } from '../api/resource';
import type { Store } from '../storage/store';

/** The kinds that are served: the built-in ones, and those of the stored CRDs. */
export class Catalog {
  /** The functions of kinds with `versions`, by the name of their CRD. */
  readonly conversions = new Map<string, Conversion>();
  private resources: readonly Resource[] = BUILT_IN_RESOURCES;
  private readonly listeners: ((name: string) => void)[] = [];

  constructor(store: Store) {
    store.subscribe(({ kind, before, after }) => {
      const crd = after ?? before;
      if (!crd || kindId(kind) !== kindId(CustomResourceDefinition)) return;
      const { name } = crd.metadata;
      this.replace(name, after ? resourcesDefinedBy(after, () => this.conversions.get(name)) : []);
    });
  }

  /** Sets the versions served under a name such as `deployments.apps`. */
  replace(name: string, versions: readonly Resource[]): void {
    this.resources = [...this.resources.filter(({ kind }) => resourceName(kind) !== name), ...versions];
    for (const listener of this.listeners) listener(name);
  }

  onChange(listener: (name: string) => void): void {
    this.listeners.push(listener);
  }

  /** At any version. */
  serves(kind: Kind): boolean {
    return this.resources.some((resource) => resourceName(resource.kind) === resourceName(kind));
  }

  byType(type: Pick<Kind, 'apiVersion' | 'kind'>): Resource | undefined {
    return this.resources.find(({ kind }) => kind.kind === type.kind && kind.apiVersion === type.apiVersion);
  }

  otherVersionsOf({ apiVersion, kind }: Pick<Kind, 'apiVersion' | 'kind'>): Kind[] {
    const isSibling = (other: Kind): boolean =>
      other.kind === kind && apiVersion.startsWith(`${other.group}/`);
    return this.resources.map((resource) => resource.kind).filter(isSibling);
  }

  byPlural(apiVersion: string, plural: string): Resource | undefined {
    return this.resources.find(({ kind }) => kind.plural === plural && kind.apiVersion === apiVersion);
  }

  /** What is served under `/api`, `/apis`, a group or a version. Undefined when nothing is. */
  discovery(path: string, apiVersion: string): JsonRecord | undefined {
    if (path === '/api') return { kind: 'APIVersions', versions: ['v1'] };
    const resources = this.resources
      .filter(({ kind }) => kind.apiVersion === apiVersion)
      .flatMap((resource) => {
        const { plural, kind, scope } = resource.kind;
        const names = [plural, ...subresourcesOf(resource).map((name) => `${plural}/${name}`)];
        return names.map((name) => ({ name, kind, namespaced: scope === 'Namespaced' }));
      });
    if (resources.length > 0) return { kind: 'APIResourceList', groupVersion: apiVersion, resources };

    const kinds = this.resources.map(({ kind }) => kind);
    const groups = [...new Set(kinds.map(({ group }) => group))].filter(Boolean).map((name) => {
      const versions = new Set(kinds.filter(({ group }) => group === name).map(({ version }) => version));
      return { name, versions: [...versions].map((version) => ({ version })) };
    });
    if (path === '/apis') return { kind: 'APIGroupList', groups };
    const group = groups.find(({ name }) => path === `/apis/${name}`);
    return group && { kind: 'APIGroup', ...group };
  }
}
