import { Attribute, type Template } from '@evenkeel/devworkspace-api';
import type { Component, ImportReference } from '@evenkeel/devworkspace-api/internal';
import { jsonHash, Secret } from '@evenkeel/runtime';
import { manifestReader } from '../document/read';
import { attribute, type HasAttributes } from '../template/attributes';
import type { Link } from './import-loader';

/** What a flattened template was made from. */
export interface Origins {
  /** The workspace's own imports. Each digest covers those nested in it. */
  readonly imports: readonly {
    readonly name: string;
    readonly reference: ImportReference;
    /** A digest of what could ask for more than an ordinary pod. */
    readonly requests: string;
    readonly content: string;
  }[];
  /** The components in whose inlined object a variable was replaced. */
  readonly varied: readonly string[];
}

const inlinedIn = ({ kubernetes, openshift }: Component): string | undefined =>
  (kubernetes ?? openshift)?.inlined;

/** The `requests` of an import that asks for nothing. */
export const NO_REQUESTS = jsonHash([]);

export function originsOf(
  loaded: ReadonlyMap<Link, readonly Template[]>,
  merged: Template,
  substituted: Template,
): Origins {
  const conceal = concealer();
  const imports = [...loaded].map(([link, templates]) => {
    const contents = templates.map((it) => ({ ...it, components: it.components?.map(conceal) }));
    return { ...link, requests: jsonHash(contents.flatMap(requestsIn)), content: jsonHash(contents) };
  });
  const varied = (substituted.components ?? [])
    .filter((component, index) => inlinedIn(component) !== inlinedIn(merged.components?.[index] ?? component))
    .map(({ name }) => name);
  return { imports, varied };
}

/** A digest of a Secret's values would let its readers test guesses. */
function concealer(): (component: Component) => Component {
  const read = manifestReader();
  let isReadable = true;
  return (component) => {
    const inlined = inlinedIn(component);
    if (!isReadable || !inlined?.includes(Secret.kind)) return component;
    try {
      const object = read(inlined);
      if (object.kind !== Secret.kind) return component;
      const rest = JSON.stringify({ ...object, data: undefined, stringData: undefined });
      const manifest = { ...(component.kubernetes ?? component.openshift), inlined: rest };
      return { ...component, kubernetes: manifest, openshift: undefined };
    } catch {
      // A read that fails is not charged to the budget, so there is only one.
      isReadable = false;
      return component;
    }
  };
}

function requestsIn(template: Template): unknown[] {
  const overrides = (owner: HasAttributes): unknown[] =>
    [Attribute.scc, Attribute.runtimeClass, Attribute.podOverrides, Attribute.containerOverrides].flatMap(
      (key) => {
        const value = attribute(owner, key);
        return value === undefined ? [] : { key, value };
      },
    );
  return [
    ...Object.entries(template.variables ?? {}).sort(([a], [b]) => (a < b ? -1 : 1)),
    ...overrides(template),
    ...(template.components ?? []).flatMap((component) => {
      const { name, kubernetes, openshift, plugin, container } = component;
      const annotations = container?.endpoints?.map(({ annotation }) => annotation).filter(Boolean) ?? [];
      const requests = [kubernetes ?? openshift, plugin?.components, ...annotations, ...overrides(component)];
      return requests.some(Boolean) ? { name, requests } : [];
    }),
    template.parent ?? [],
  ].flat();
}
