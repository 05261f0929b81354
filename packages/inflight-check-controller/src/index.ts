export { inflightCheckController } from './controller';
export type { InflightCheckOptions } from './options';
export type { InitializationOptions } from './initialization/initialization-check';
export type { InstanceTypes, ShapeOptions } from './shape/shape-check';
export type { TerminationOptions } from './termination/termination-check';

// Running the checks once
export { checkNodes, type CheckNodesOptions, type NodeFinding, type NodesReport } from './once/check-nodes';
export type { DrainerName } from './termination/drainers';

// Writing a check
export type { CheckContext, Finding, NodeCheck } from './check/check';
export type { CheckedNode } from './cluster/nodes';
export { podsByNode, type SlimPod } from './cluster/pods';
