// For `@evenkeel/testing` alone, which is released in step with the runtime. Nothing here is a promise.

export { Connection } from './client/connection';
export { KubeClient } from './client/kube-client';
export { flattenControllers } from './controller/controller';
export type { PassReport } from './controller/pass';
export { createEnvironment } from './environment';
export { kindId } from './kind/kind';
export { createValidator } from './kind/validator';
export { ManagerProcess } from './manager/manager-process';
export { deepFreeze, listAt, mapValues, ownValue, stringAt } from './object/json';
export { keyOf, nameOf } from './object/object';
export { parseFieldSelector, satisfiesFields } from './selector/fields';
export { parseLabelSelector, satisfiesLabels } from './selector/labels';
export type { Transport, TransportRequest, TransportResponse } from './transport/transport';
export { openTransport } from './client/connection';
export { DefinedController } from './controller/controller';
export * as builtInKinds from './kind/built-in';
export { createKind, resourceName, splitApiVersion } from './kind/kind';
export type { Engine } from './manager/engine';
export { tryParseJson } from './object/json';
export { isKubeObject, withoutManagedFields } from './object/object';
export { admit } from './admission/admit';
export { definedWebhooks } from './admission/webhook';
