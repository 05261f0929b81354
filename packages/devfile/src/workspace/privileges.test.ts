import { effectiveConfig } from '@evenkeel/devworkspace-api';
import { planAutomounts, planPod, resolveWorkspace } from '../index';
import { podPrivileges } from './privileges';

async function privileges({ pod = {}, container = undefined, platform = 'kubernetes', annotations = {} }) {
  const config = effectiveConfig({ platform, global: { workspace: { podAnnotations: { audit: 'on' } } } });
  const template = {
    attributes: { 'pod-overrides': { spec: pod, metadata: { annotations } } },
    components: [
      {
        name: 'tools',
        attributes: { 'container-overrides': container },
        container: { image: 'x' },
      },
    ],
  };
  const workspace = {
    metadata: { name: 'w', namespace: 'team', uid: 'uid' },
    spec: { started: true, template },
    status: { devworkspaceId: 'id' },
  };
  const resolved = await resolveWorkspace(workspace, config, {});
  const plan = planPod(workspace, resolved, { config, automounts: planAutomounts(workspace) });
  return podPrivileges(workspace, resolved, plan, { config, serviceAccountName: 'own' }).flatMap(
    ({ field, isInRole }) => (isInRole ? [] : field),
  );
}

const ROOT = ['securityContext.runAsNonRoot', 'securityContext.runAsUser'];
const shared = { name: 'claim-devworkspace' };
const ephemeral = (spec) => ({ name: 'v', ephemeral: { volumeClaimTemplate: { spec } } });

it.each([
  [{ pod: { serviceAccountName: 'other' } }, ['serviceAccountName']],
  [{ pod: { serviceAccountName: null } }, ['serviceAccountName']],
  [{ pod: { serviceAccountName: '', serviceAccount: 'other' } }, ['serviceAccountName']],
  [{ pod: { securityContext: null } }, ROOT],
  [{ pod: { securityContext: { $patch: 'replace', fsGroup: 1 } } }, ROOT],
  [{ pod: { $patch: 'replace' } }, ['serviceAccountName', ...ROOT]],
  [{ pod: { nodeName: 'control-plane' } }, ['nodeName']],
  [{ pod: { volumes: [{ name: 'v', nfs: { server: 's', path: '/' } }] } }, ['nfs volume v']],
  [
    { pod: { volumes: [{ name: 'v', persistentVolumeClaim: { claimName: 'c' } }] } },
    ['persistentVolumeClaim volume v'],
  ],
  [
    { pod: { volumes: [shared] }, container: { volumeMounts: [{ ...shared, mountPath: '/all' }] } },
    ["a mount of other workspaces' files"],
  ],
  [
    { pod: { volumes: [ephemeral({ dataSource: { kind: 'PersistentVolumeClaim', ...shared } })] } },
    ['ephemeral volume v'],
  ],
  [{ pod: { volumes: [ephemeral({ volumeName: 'released' })] } }, ['ephemeral volume v']],
  [{ pod: { tolerations: [{ operator: 'Exists' }] } }, ['tolerations']],
  [{ pod: { tolerations: [{ key: 'node-role.kubernetes.io/control-plane' }] } }, ['tolerations']],
  [{ container: { readinessProbe: { httpGet: { host: 'other.test', port: 80 } } } }, ['probe or hook host']],
  [
    { container: { securityContext: { seccompProfile: { type: 'Unconfined' } } } },
    ['securityContext.seccompProfile'],
  ],
  [
    { platform: 'openshift', container: { securityContext: { $patch: 'replace', runAsUser: 1000 } } },
    ['runAsNonRoot', 'allowPrivilegeEscalation', 'capabilities'].map((field) => `securityContext.${field}`),
  ],
])('finds what %j gains', async (overrides, fields) => {
  expect(await privileges(overrides)).toEqual(fields);
});

it('finds nothing in overrides that only tune or tighten', async () => {
  const pod = {
    ...{ runtimeClassName: 'nvidia', nodeSelector: { gpu: 'yes' }, serviceAccountName: 'own' },
    securityContext: { runAsUser: 1000, seccompProfile: { type: 'RuntimeDefault' } },
    volumes: [{ name: 'keys', secret: { secretName: 'keys' } }, ephemeral({ storageClassName: 'fast' })],
    tolerations: [{ key: 'nvidia.com/gpu', operator: 'Exists' }],
  };
  const container = {
    readinessProbe: { httpGet: { port: 80 } },
    resources: { limits: { 'nvidia.com/gpu': 1 } },
    securityContext: { capabilities: { drop: ['ALL'] } },
    volumeMounts: [{ name: 'keys', mountPath: '/keys' }],
  };
  expect(await privileges({ pod, container })).toEqual([]);
});

it.each([
  ['vault.hashicorp.com/role', 'admin', true],
  ['iam.amazonaws.com/role', 'admin', true],
  ['sidecar.istio.io/inject', 'false', true],
  ['io.katacontainers.config.hypervisor.path', '/x', true],
  ['k8s.v1.cni.cncf.io/networks', 'storage', true],
  ['audit', 'off', true],
  ['audit', null, true],
  ['audit', 'on', false],
  ['team', 'a', false],
  ['prometheus.io/scrape', 'true', false],
])('the annotation %s: %s needs a right: %s', async (key, value, isPrivilege) => {
  expect(await privileges({ annotations: { [key]: value } })).toEqual(
    isPrivilege ? [`annotation ${key}`] : [],
  );
});
