// For evenkeel's own packages, which are released in step with this one. Nothing here is a promise.

export { admit } from './admission/admit';
export { definedWebhooks } from './admission/webhook';
export { viewOf } from './cache/view';
export { keysIn, queryOf, shapeFor } from './cache/without-informer';
export { withoutRepeatedVariables } from './client/apply/repeated-variables';
export { Connection, openTransport } from './client/connection';
export { KeyedLock } from './client/keyed-lock';
export { KubeClient } from './client/kube-client';
export { readTextFile, textOf } from './codec/text';
export { YamlDocument } from './codec/yaml-document';
export { plainValue, scalarValue } from './codec/yaml-scalar';
export { DefinedController, flattenControllers } from './controller/controller';
export type { PassReport } from './controller/pass';
export { createEnvironment } from './environment';
export * as builtInKinds from './kind/built-in';
export { createKind, kindId, resourceName } from './kind/kind';
export { createValidator } from './kind/validator';
export type { Engine } from './manager/engine';
export { ManagerProcess } from './manager/manager-process';
export { deepFreeze, isDeeperThan, mapValues, ownValue, tryParseJson } from './object/json';
export { isKubeObject, nameOf, withoutManagedFields } from './object/object';
export { parseFieldSelector, satisfiesFields } from './selector/fields';
export { parseLabelSelector, satisfiesLabels } from './selector/labels';
export { hostOf, proxyFor, proxySettingsIn } from './transport/proxy';
export type { Transport, TransportRequest, TransportResponse } from './transport/transport';
export { systemAuthorities } from './transport/trust';
export { followRedirects, upTo, type WebAnswer, webGet, type WebRequest } from './transport/web';
