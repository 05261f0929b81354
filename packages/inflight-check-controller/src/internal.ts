// For evenkeel's own packages, which are released in step with this one. Nothing here is a promise.

export { budgetsView } from './cluster/budgets';
export { DRAINER_NAMES } from './termination/drainers';
export { evictionVerdict } from './termination/eviction';
