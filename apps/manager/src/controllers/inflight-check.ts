import { inflightCheckController } from '@evenkeel/inflight-check-controller';
import type { CatalogEntry } from './entry';
import { inflightCheckDemo } from './inflight-check-demo';

export const inflightCheck: CatalogEntry = {
  name: 'inflight-check',
  create: ({ config }) => inflightCheckController(config.inflightCheck),
  crds: () => [],
  demo: inflightCheckDemo,
};
