import { DevfileError, type Importer, type ResolvedWorkspace, resolveWorkspace } from '@evenkeel/devfile';
import { metadataConfigMap } from '@evenkeel/devfile/internal';
import { DevWorkspaceTemplate, Label, type RoutingStatus, type Template } from '@evenkeel/devworkspace-api';
import { ConfigMap, messageOf } from '@evenkeel/runtime';
import { applyOver, isRejection } from '../cluster/apply';
import { configMaps } from '../cluster/views';
import { failingAs, Failure } from '../status/outcome';
import { configKeepingHome } from '../storage/place';
import type { Reconcile } from '../workspace/reconcile';

/** An import could not be fetched, which may be the registry's fault rather than the devfile's. */
export class FetchFailure extends Failure {}

/** Those of the global configuration and of the workspace's own. A user's may not name just any ConfigMap. */
async function certificatesOf({ client, config, external }: Reconcile): Promise<string[]> {
  const home = external.object?.metadata.namespace;
  const [globalRef, ownRef] = [config, external.object?.config].map(
    (it) => it?.routing?.tlsCertificateConfigmapRef,
  );
  const global = globalRef && (await client.get(ConfigMap, globalRef));
  const own = ownRef && (await client.get(ConfigMap, ownRef));
  const { namespace, labels } = own?.metadata ?? {};
  const mayUse =
    external.isTrusted === true || namespace === home || labels?.[Label.watchConfigMap] === 'true';
  return [global, mayUse ? own : undefined].flatMap((bundle) => Object.values(bundle?.data ?? {}));
}

/** Flattens the devfile. Templates are read live: they are large, and needed only at a start. */
export async function resolveDevfile(reconcile: Reconcile): Promise<ResolvedWorkspace> {
  const { workspace, config, client, context, setup, progress } = reconcile;
  const { signal } = context;

  // Flattening blames the devfile for whatever an importer throws, but the API server may only have had a bad moment.
  const hiccups: unknown[] = [];
  const noteHiccup = (error: unknown): never => {
    if (!isRejection(error)) hiccups.push(error);
    throw error;
  };
  const failedUrls: string[] = [];
  const importer: Importer = {
    template: (ref) => client.get(DevWorkspaceTemplate, ref).catch(noteHiccup),
    async fetch(url) {
      await reconcile.saveAssumed().catch(noteHiccup);
      const certificates = await certificatesOf(reconcile).catch(noteHiccup);
      const scope = `${workspace.metadata.uid}/${workspace.metadata.generation ?? 0}`;
      const request = { scope, signal, now: reconcile.now, proxy: config.managerProxy, certificates };
      return context.offload(setup.fetcher.fetch(url, request)).catch((error: unknown) => {
        failedUrls.push(url);
        throw error;
      });
    },
  };
  const resolved = await resolveWorkspace(workspace, configKeepingHome(reconcile), importer).catch(
    (error: unknown) => {
      signal.throwIfAborted();
      throw hiccups[0] ?? (failedUrls.length > 0 ? new FetchFailure(messageOf(error), 'BadRequest') : error);
    },
  );
  const warnings = [...config.problems, ...resolved.warnings];
  if (resolved.template.projects?.length && !config.workspace.projectClone.image) {
    warnings.push('Projects are not cloned: set workspace.projectClone.image in the operator configuration');
  }
  progress.warn(...warnings);
  progress.complete('DevWorkspaceResolved');
  return { ...resolved, warnings };
}

/** The workspace's own components, with its variables filled in; undefined if they make no sense alone. */
export async function resolveWithoutImports({ workspace, config }: Reconcile): Promise<Template | undefined> {
  const { variables, components = [] } = workspace.spec?.template ?? {};
  const template = { variables, components: components.filter((own) => own.kubernetes ?? own.openshift) };
  if (template.components.length === 0) return undefined;
  const refuse = (): never => {
    throw new Error('imports are resolved only at a start');
  };
  try {
    const alone = { ...workspace, spec: { started: true, template } };
    const resolved = await resolveWorkspace(alone, config, { template: refuse, fetch: refuse });
    // A variable that a parent defines would be left as text.
    return resolved.warnings.some((warning) => warning.includes('variable')) ? undefined : resolved.template;
  } catch (error) {
    if (error instanceof DevfileError) return undefined;
    throw error;
  }
}

export async function applyMetadata(
  reconcile: Reconcile,
  devfile: ResolvedWorkspace,
  routing: RoutingStatus,
): Promise<void> {
  const configMap = metadataConfigMap(reconcile.workspace, devfile, routing.exposedEndpoints);
  await failingAs('Error provisioning metadata configmap', () => applyOver(reconcile, configMaps, configMap));
}
