import { DevWorkspaceRouting } from '@evenkeel/devworkspace-api';
import { defineController, defineKind, defineView, Deployment, Pod, Type } from '@evenkeel/runtime';
import { createTestCluster } from '@evenkeel/testing';

// Exported without annotations, so the compiler must be able to name each type that it infers.
export const Site = defineKind({
  group: 'example.dev',
  version: 'v1',
  kind: 'Site',
  schema: Type.Object({ spec: Type.Object({ host: Type.String() }) }),
});
export const specs = defineView(Pod, { project: ({ spec }) => ({ spec }) });
export const additionsOf = (routing: DevWorkspaceRouting) => routing.status?.podAdditions;
export const cluster = createTestCluster({
  controllers: [defineController({ name: 'site', for: Site, owns: [Deployment], reconcile() {} })],
});

// A type that failed to resolve would be `any`, and these would compile.
// @ts-expect-error -- a host is a string
Site.manifest({ metadata: {}, spec: { host: 1 } });
// @ts-expect-error -- a pod has no such field
Pod.manifest({ metadata: {}, spec: { containers: [], replicas: 1 } });
// @ts-expect-error -- internal members are not in the published types
void specs.shape;
