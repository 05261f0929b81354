import { defineOperator } from '@evenkeel/operator';
import { version } from '../package.json';
import { websiteController } from './controller';
import { validateWebsite } from './validator';

export const operator = defineOperator({
  name: 'website-operator',
  version,
  controllers: [websiteController],
  webhooks: [validateWebsite],
});
