import type { DevWorkspaceTemplate, Template } from '@evenkeel/devworkspace-api';
import { type ImportReference, isSharedWith } from '@evenkeel/devworkspace-api/internal';
import type { Manifest } from '@evenkeel/runtime';
import { posix } from 'node:path';
import { readDevfile } from '../document/read';
import { explained } from '../failure';
import { checkNesting, LIMITS } from '../limits';
import { orElse } from '../template/components';

type Found = Manifest<DevWorkspaceTemplate> | undefined;

/** The only way out of this package. What these functions throw becomes the cause of the failure. */
export interface Importer {
  template(ref: { readonly name: string; readonly namespace: string }): Found | Promise<Found>;
  /** The body of a 200 response. */
  fetch(url: string): Promise<string>;
}

export interface Link {
  readonly name: string;
  readonly reference: ImportReference;
}

/** Loads the imports of one workspace, and counts them against its limits. */
export class ImportLoader {
  /** What each of the workspace's own imports has brought, directly or not, before any override. */
  readonly loaded = new Map<Link, Template[]>();
  private count = 0;
  private size = 0;

  constructor(
    private readonly importer: Importer,
    private readonly namespace: string,
  ) {}

  /** `root` is the workspace's own import that led to this one. */
  async load(link: Link, root = link): Promise<Template> {
    const content = await this.find(link.name, link.reference);
    this.loaded.set(root, [...(this.loaded.get(root) ?? []), content]);
    return content;
  }

  private async find(name: string, { kubernetes, uri, id, registryUrl }: ImportReference): Promise<Template> {
    if (++this.count > LIMITS.imports)
      throw new Error(`DevWorkspace has more than the limit of ${LIMITS.imports} imports`);
    if (kubernetes)
      return this.fromCluster(name, kubernetes.name, orElse(kubernetes.namespace, this.namespace));
    if (uri) return this.fromUrl(uri, `failed to resolve component ${name} by URI`);
    if (!id)
      throw new Error(
        `${name === 'parent' ? 'devfile parent' : `plugin ${name}`} does not define any resources`,
      );
    if (!registryUrl) throw new Error(`plugin ${name} does not specify a registryUrl`);
    if (!URL.canParse(registryUrl)) {
      throw new Error(
        `failed to parse registry URL for component ${name}: ${JSON.stringify(registryUrl)} is not a URL`,
      );
    }
    const url = new URL(registryUrl);
    url.pathname = posix.join(url.pathname, 'devfiles', id);
    return this.fromUrl(url.href, `failed to resolve component ${name} from registry ${registryUrl}`);
  }

  private async fromCluster(importName: string, name: string, namespace: string): Promise<Template> {
    if (!namespace)
      throw new Error(
        `'${importName}' specifies a kubernetes reference without namespace and a default is not provided`,
      );
    let found: Found;
    try {
      found = await this.importer.template({ name, namespace });
    } catch (cause) {
      throw explained(
        `failed to retrieve plugin referenced by kubernetes name and namespace '${importName}'`,
        cause,
      );
    }
    // A refusal must not reveal that the template exists.
    if (!found || !isSharedWith(found, this.namespace))
      throw new Error(`plugin for component ${importName} not found`);
    checkNesting(found.spec, `template ${name}`);
    this.charge(JSON.stringify(found.spec ?? {}).length);
    // A copy, because one template imported twice must give distinct elements.
    return structuredClone(found.spec ?? {});
  }

  private charge(size: number): void {
    this.size += size;
    if (this.size <= LIMITS.expandedSize) return;
    throw new Error(`the imports together are larger than the limit of ${LIMITS.expandedSize / 2 ** 20} MiB`);
  }

  private async fromUrl(url: string, context: string): Promise<Template> {
    try {
      const text = await this.importer.fetch(url);
      const content = readDevfile(text, url);
      this.charge(Math.max(text.length, JSON.stringify(content).length));
      return content;
    } catch (cause) {
      throw explained(context, cause);
    }
  }
}
