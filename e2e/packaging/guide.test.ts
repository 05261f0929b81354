import { transformSync } from '@swc/core';
import { guideSource } from './guide.fixture';

const { code } = transformSync(guideSource(), {
  jsc: { parser: { syntax: 'typescript' }, target: 'es2023' },
  module: { type: 'commonjs' },
});

// The examples declare their own tests.
describe('the testing guide', () => {
  new Function('require', 'exports', code)(require, {});
});
