import { planAutomounts } from '@evenkeel/devfile';
import { readTemplate } from '@evenkeel/devfile/internal';
import { effectiveConfig, Label } from '@evenkeel/devworkspace-api';
import { toYaml } from '@evenkeel/runtime';
import { pathHash } from '../../packages/devfile/src/automount/mounts';
import { devfileContainers } from '../../packages/devfile/src/containers/containers';
import { workspaceVariables } from '../../packages/devfile/src/containers/environment';
import { withHooks } from '../../packages/devfile/src/events/hooks';
import { splitByPreStart } from '../../packages/devfile/src/events/pre-start';
import { flatten } from '../../packages/devfile/src/flatten/flatten';
import { overrideContainer, overridePod } from '../../packages/devfile/src/overrides/overrides';
import { HOME_INIT, HOME_INIT_SCRIPT, withPersistentHome } from '../../packages/devfile/src/storage/home';
import { withAutomounts } from '../../packages/devfile/src/workspace/attach-automounts';
import { provideStorage } from '../../packages/devfile/src/workspace/volumes';
import { createImportFetcher } from '../../packages/workspace-controller/src/imports/fetcher';
import { casesNotReplayed, type Loose, unordered, workspaceFor } from './cases/case-files';
import { replayKubernetesComponents } from './cases/kubernetes-components';
import { replay } from './cases/replay';

// Each case of the DevWorkspace Operator tests one stage alone, so this file reaches inside the packages.

const template = (content: Loose = {}) => readTemplate(toYaml(content));

function importerFor({ devfileResources = {}, devworkspaceResources = {}, errors = {} }: Loose) {
  const fetcher = createImportFetcher({
    async fetch(url) {
      const resource = devfileResources[url] ?? devworkspaceResources[url];
      if (resource) return toYaml(resource);
      throw new Error(errors[url].message);
    },
  });
  return {
    async fetch(url: string) {
      const status = errors[url]?.statusCode;
      // The fetcher's own test checks this text against a server.
      if (status) throw new Error(`could not fetch file from ${url}: got status ${status}`);
      return fetcher.fetch(url, { signal: new AbortController().signal, now: 0 });
    },
    template({ name }: { name: string }) {
      const found = devworkspaceResources[name];
      if (found) return { metadata: {}, ...found, spec: template(found.spec) };
      if (errors[name].isNotFound) return undefined;
      throw new Error(errors[name].message);
    },
  };
}

replay('flatten', {
  async run({ id, input }) {
    const namespace = id.includes('/general/')
      ? ''
      : /namespace-restriction|spec-contributions/.test(id)
        ? 'test-namespace'
        : 'test-ignored';
    const options = { namespace, contributions: input.contributions, importer: importerFor(input) };
    return (await flatten(template(input.devworkspace), options)).template;
  },
  expected: (output) => template(output.devworkspace),
  normalize: ({ events, ...rest }) =>
    unordered(
      { ...rest, preStart: events?.preStart },
      'components',
      'commands',
      'env',
      'endpoints',
      'volumeMounts',
      'preStart',
    ),
});

replay('container', {
  run: ({ input }) =>
    devfileContainers(template(input), {
      imagePullPolicy: 'Always',
      defaultContainerResources: { limits: { memory: '128Mi' }, requests: { memory: '64Mi' } },
    }),
  expected: (output) => output.podAdditions,
});

replay('env', {
  run: ({ input }) => ({ workspaceEnv: workspaceVariables(template(input.devworkspace)) }),
  expected: ({ workspaceEnv }) => ({ workspaceEnv }),
  normalize: (result) => unordered(result, 'workspaceEnv'),
});

replay('home', {
  run({ input }) {
    const workspace = template(input.workspace);
    try {
      const result = withPersistentHome(workspace, effectiveConfig({ global: input.config }).workspace);
      return {
        workspace: JSON.parse(
          JSON.stringify(result, (_key, value) => (value === HOME_INIT_SCRIPT ? '<script>' : value)),
        ),
      };
    } catch (error) {
      return { workspace, error: (error as Error).message };
    }
  },
  expected: ({ workspace, error }) => ({ workspace: template(workspace), error }),
});

replay('lifecycle/prestart', {
  run: ({ input }) => splitByPreStart(template(input)),
  expected: ({ initContainers, mainContainers }) => ({ init: initContainers, main: mainContainers }),
});

for (const event of ['postStart', 'preStop']) {
  replay(`lifecycle/${event}`, {
    run: ({ input }) =>
      withHooks(input.containers ?? [], template(input.devfile), {
        debugSeconds: input.postStartDebugTrapSleepDuration ? 300 : undefined,
      }),
    expected: (output) => output.containers ?? [],
  });
}

replay('overrides/container-overrides', {
  run: ({ input }) => overrideContainer(input.container, input.component),
  // A container has no fsGroup, so decoding drops it from the expected result too.
  expected({ container }) {
    const { fsGroup, ...securityContext } = container.securityContext ?? {};
    return { ...container, securityContext };
  },
});

replay('overrides/pod-overrides', {
  run: ({ input }) => overridePod(input.podTemplateSpec, template(input.workspace)),
  expected: (output) => output.podTemplateSpec,
});

replay('automount', {
  run({ input: { configmaps = [], secrets = [], pvcs = [] } }) {
    const ofKind = (kind: string, objects: Loose[]) => objects.map((object) => ({ ...object, kind }));
    const { entries } = planAutomounts(workspaceFor('test-workspace', 'test-namespace', 'test-id'), {
      configMaps: ofKind('ConfigMap', configmaps),
      secrets: ofKind('Secret', secrets),
      claims: ofKind('PersistentVolumeClaim', pvcs),
    });
    expect(withAutomounts({ name: HOME_INIT }, entries)).toEqual({ name: HOME_INIT });
    const { volumeMounts, envFrom } = withAutomounts({ name: 'test' }, entries);
    return { volumes: entries.flatMap(({ volume }) => volume ?? []), volumeMounts, envFrom };
  },
  expected({ volumes = [], volumeMounts = [], envFrom }) {
    const named = (item: Loose) =>
      item.name.startsWith('/') ? { ...item, name: `projected-${pathHash(item.name)}` } : item;
    return { volumes: volumes.map(named), volumeMounts: volumeMounts.map(named), envFrom };
  },
  normalize: ({ volumeMounts = [], ...rest }) => ({
    ...unordered(rest, 'volumes', 'envFrom', 'sources'),
    volumeMounts: volumeMounts.toSorted((a: Loose, b: Loose) => a.mountPath.localeCompare(b.mountPath)),
  }),
});

const STRATEGIES = { common: 'per-user', ephemeral: 'ephemeral', perWorkspace: 'per-workspace' } as const;
for (const [folder, type] of Object.entries(STRATEGIES)) {
  replay(`storage/${folder}-storage`, {
    run({ input }) {
      const workspace = workspaceFor('test', 'test-namespace', input.devworkspaceId);
      const pod = { containers: [], initContainers: [], ...input.podAdditions };
      const inputs = { type, config: effectiveConfig(), otherVolumes: [] };
      const { claim, ...podAdditions } = provideStorage(workspace, template(input.workspace), pod, inputs);
      if (claim?.metadata.labels?.[Label.pvcType] !== 'per-workspace') return podAdditions;
      expect(claim.metadata.ownerReferences).toMatchObject([{ kind: 'DevWorkspace' }]);
      return { ...podAdditions, size: claim.spec?.resources?.requests?.storage };
    },
    expected({ podAdditions, pvcSize = '10Gi' }) {
      const hasOwnClaim =
        type === 'per-workspace' && podAdditions.volumes?.some((it: Loose) => it.persistentVolumeClaim);
      return { ...podAdditions, size: hasOwnClaim ? pvcSize : undefined };
    },
    normalize: (result) => unordered(result, 'volumes', 'volumeMounts'),
  });
}

replayKubernetesComponents();

it('replays every folder', () => {
  expect(casesNotReplayed()).toEqual([]);
});
