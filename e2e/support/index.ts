export { eventually } from './eventually';
export { leastPrivilege } from './least-privilege';
export { type Spawned, spawnManager, spawnNode } from './processes';
export { request } from './request';
export { processesMentioning } from './process-table';
export { kubectl } from './kubectl';
export { ensureTool } from './tools';
export { auditLog } from './audit-log';
export { CHART, helm, helmEnvironment, objectsIn, renderChart } from './helm';
