import { ConfigMap, Namespace } from '@evenkeel/runtime';
import {
  describeConfig,
  externalConfigRef,
  globalConfigView,
  namespacePlacement,
  namespaceSettings,
  settingsFromLegacyConfigMap,
} from '../internal';
import { Annotation, Attribute } from '../keys';
import { effectiveConfig } from './effective-config';

describe('effectiveConfig', () => {
  it('has defaults for each platform', () => {
    expect(effectiveConfig().workspace.podSecurityContext).toMatchObject({ runAsUser: 1234 });
    const { workspace } = effectiveConfig({ platform: 'openshift' });
    expect(workspace.podSecurityContext).toEqual({});
    expect(workspace.containerSecurityContext.capabilities).toEqual({ drop: ['ALL'] });
  });

  it('merges objects by field and replaces lists, layer over layer', () => {
    const { workspace } = effectiveConfig({
      global: {
        workspace: {
          podSecurityContext: { runAsUser: 0 },
          podAnnotations: { a: '1' },
          ignoredUnrecoverableEvents: ['A'],
          cleanupOnStop: true,
        },
      },
      external: {
        workspace: { podAnnotations: { b: '2' }, ignoredUnrecoverableEvents: [], cleanupOnStop: false },
      },
    });
    expect(workspace).toMatchObject({
      podSecurityContext: { runAsUser: 0, fsGroup: 1234 },
      podAnnotations: { a: '1', b: '2' },
      ignoredUnrecoverableEvents: [],
      cleanupOnStop: false,
    });
  });

  it('takes empty text as unset, except where it means something', () => {
    const { workspace } = effectiveConfig({ global: { workspace: { pvcName: '', storageClassName: '' } } });
    expect(workspace).toMatchObject({ pvcName: 'claim-devworkspace', storageClassName: '' });
  });

  it('keeps the value below a bad one, and says so', () => {
    const config = effectiveConfig({
      global: { workspace: { progressTimeout: '1m', defaultStorageSize: { common: '1e1.5' } } },
      external: { workspace: { progressTimeout: 'soon' } },
    });
    expect([config.progressTimeoutMs, config.workspace.defaultStorageSize.common]).toEqual([60_000, '10Gi']);
    expect(config.problems).toEqual([
      expect.stringContaining('workspace.defaultStorageSize.common is ignored: invalid quantity'),
      expect.stringContaining('workspace.progressTimeout is ignored: invalid duration "soon"'),
    ]);
  });

  it('takes global-only settings from the global object alone', () => {
    const config = effectiveConfig({
      clusterHostSuffix: 'found.test',
      external: {
        enableExperimentalFeatures: true,
        routing: { clusterHostSuffix: 'mine.test' },
        webhook: { replicas: 9 },
      },
    });
    expect(config).toMatchObject({
      enableExperimentalFeatures: false,
      routing: { clusterHostSuffix: 'found.test' },
      webhook: { replicas: 2 },
    });
  });

  it("lays one configured proxy over the cluster's", () => {
    const { routing } = effectiveConfig({
      clusterProxy: { httpProxy: 'cluster', httpsProxy: 'cluster', noProxy: 'a' },
      global: { routing: { proxyConfig: { httpProxy: 'global' } } },
      external: { routing: { proxyConfig: { httpsProxy: '', noProxy: 'b' } } },
    });
    expect(routing.proxyConfig).toEqual({ httpProxy: 'cluster', httpsProxy: '', noProxy: 'a,b' });
  });

  it('is described by its differences from the defaults, without credentials', () => {
    const global = {
      routing: { proxyConfig: { httpProxy: 'http://me:secret@proxy.test' } },
      workspace: { idleTimeout: '1h', ignoredUnrecoverableEvents: ['A', 'B'] },
    };
    expect(describeConfig(effectiveConfig())).toBe('Updated config to [(default config)]');
    expect(describeConfig(effectiveConfig({ global }))).toBe(
      'Updated config to [routing.proxyConfig is set,workspace.idleTimeout=1h,workspace.ignoredUnrecoverableEvents=A;B]',
    );
  });
});

it('describes the placement of the webhook server', () => {
  const tolerations = [
    { key: 'key1', value: 'value1', effect: 'NoExecute', tolerationSeconds: 300 },
    { key: 'key2', operator: 'Exists', effect: 'NoSchedule' },
  ];
  expect(
    describeConfig(
      effectiveConfig({ global: { webhook: { tolerations, nodeSelector: { c: 'd', a: 'b' } } } }),
    ),
  ).toBe(
    'Updated config to [webhook.nodeSelector=[a=b, c=d],webhook.tolerations=[key1=value1:NoExecute(300s), key2:NoSchedule]]',
  );
});

describe('an external configuration', () => {
  it('adds restrictions and lowers caps, but lifts neither', () => {
    const { workspace } = effectiveConfig({
      global: {
        workspace: { containerResourceCaps: { limits: { memory: '4Gi', cpu: '2' }, requests: { cpu: '1' } } },
      },
      external: {
        workspace: {
          overrides: { restrictedContainerOverrideFields: [], restrictedPodOverrideFields: ['nodeName'] },
          containerResourceCaps: { limits: { memory: '2Gi', cpu: '0' }, requests: { cpu: '3' } },
        },
      },
    });
    expect(workspace.containerResourceCaps).toEqual({
      limits: { memory: '2Gi', cpu: '2' },
      requests: { cpu: '1' },
    });
    expect(workspace.overrides.restrictedContainerOverrideFields).toContain(
      'securityContext.privileged=true',
    );
    expect(workspace.overrides.restrictedPodOverrideFields).toEqual(
      expect.arrayContaining(['hostPID=true', 'nodeName']),
    );
  });

  it.each([
    { podSecurityContext: { runAsUser: 0 } },
    { containerSecurityContext: { privileged: true } },
    { initContainers: [{ name: 'a', securityContext: { capabilities: { add: ['SYS_ADMIN'] } } }] },
    { defaultTemplate: { attributes: { [Attribute.scc]: 'privileged' } } },
    { defaultTemplate: { components: [{ name: 'a', kubernetes: { inlined: '' } }] } },
  ])('cannot set %j, though the global one can', (workspace) => {
    const config = effectiveConfig({ external: { workspace } });
    expect(config.workspace).toEqual(effectiveConfig().workspace);
    expect(config.problems).toEqual([expect.stringContaining('of the external configuration is ignored')]);
    expect(effectiveConfig({ global: { workspace } }).workspace).toMatchObject(workspace);
  });

  it('cannot remove a default limit that the cap depends on', () => {
    const unlimited = { limits: { memory: '0' } };
    const { workspace } = effectiveConfig({
      global: { workspace: { containerResourceCaps: { limits: { memory: '2Gi' } } } },
      external: {
        workspace: { defaultContainerResources: unlimited, projectClone: { resources: unlimited } },
      },
    });
    expect(workspace.defaultContainerResources.limits.memory).toBe('256Mi');
    expect(workspace.projectClone.resources.limits.memory).toBe('1Gi');
  });

  it('cannot redirect the requests of the manager', () => {
    const routing = {
      proxyConfig: { httpProxy: 'mine' },
      tlsCertificateConfigmapRef: { name: 'a', namespace: 'b' },
    };
    const config = effectiveConfig({ external: { routing } });
    expect([config.managerProxy, config.routing.tlsCertificateConfigmapRef]).toEqual([undefined, undefined]);
  });
});

it('watches only the global object', () => {
  expect(globalConfigView('operator')).toMatchObject({
    namespaces: ['operator'],
    query: { fieldSelector: 'metadata.name=devworkspace-operator-config' },
  });
});

it('reads the reference to an external configuration', () => {
  const read = (ref: unknown) => externalConfigRef({ attributes: { [Attribute.externalConfig]: ref } });
  expect(externalConfigRef({})).toBeUndefined();
  expect(read({ name: 'a', namespace: 'b' })).toEqual({ name: 'a', namespace: 'b' });
  expect(() => read({ name: 'a' })).toThrow("'namespace' must be set for attribute");
  expect(() => read('a')).toThrow('failed to read attribute');
});

it("reads a namespace's ConfigMap", () => {
  const named = (name: string, data = {}) => ConfigMap.manifest({ metadata: { name }, data });
  expect(
    namespaceSettings([named('a', { commonPVCSize: '1.5Gi\n', ignoredUnrecoverableEvents: 'A, B\nC' })]),
  ).toEqual({
    commonPVCSize: '1536Mi',
    ignoredUnrecoverableEvents: ['A', 'B', 'C'],
  });
  expect(() => namespaceSettings([named('a'), named('b')])).toThrow(
    'multiple per-namespace configs found: a, b',
  );
  expect(() => namespaceSettings([named('a', { commonPVCSize: '5GB' })])).toThrow(
    'commonPVCSize in ConfigMap a',
  );
});

it("reads a namespace's placement", () => {
  const place = (annotations: Record<string, string>) =>
    namespacePlacement(Namespace.manifest({ metadata: { annotations } }));
  expect(place({ [Annotation.podTolerations]: '[]', [Annotation.nodeSelector]: '{"a":"b"}' })).toEqual({
    nodeSelector: { a: 'b' },
  });
  expect(() => place({ [Annotation.podTolerations]: '{}' })).toThrow(
    'pod-tolerations annotation: expected a JSON array',
  );
  expect(() => place({ [Annotation.nodeSelector]: 'a=b' })).toThrow('failed to parse');
});

it('converts the legacy ConfigMap, less its defaults', () => {
  expect(settingsFromLegacyConfigMap({ 'devworkspace.idle_timeout': '15m' })).toBeUndefined();
  expect(
    settingsFromLegacyConfigMap({
      'devworkspace.pvc.name': 'mine',
      'devworkspace.experimental_features_enabled': 'true',
    }),
  ).toStrictEqual({
    enableExperimentalFeatures: true,
    workspace: { pvcName: 'mine' },
  });
});
