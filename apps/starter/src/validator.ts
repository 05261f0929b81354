import { defineValidator, DeniedError, isLabelValue } from '@evenkeel/runtime';
import { Website } from './website';

export const validateWebsite = defineValidator({
  name: 'validate.websites.example.dev',
  for: Website,
  validate({ name, object: { spec } }) {
    if (!isLabelValue(name)) throw new DeniedError('a name has at most 63 characters');
    if (!/:(?!latest$)[^/]+$/.test(spec.image)) throw new DeniedError(`pin ${spec.image} to a version`);
  },
});
