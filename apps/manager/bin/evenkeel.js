#!/usr/bin/env node
const { existsSync } = require('node:fs');
const { join } = require('node:path');

const bundle = join(__dirname, '../dist/bundle/evenkeel.js');
if (existsSync(bundle)) {
  require(bundle);
} else {
  console.error('evenkeel: not built yet; run `npx pnpm build`');
  process.exitCode = 1;
}
