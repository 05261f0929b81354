#!/usr/bin/env node
const { existsSync } = require('node:fs');
const { join } = require('node:path');

if (existsSync(join(__dirname, '../dist/main.js'))) {
  require('../dist/main.js').main();
} else {
  console.error('evenkeel: not built yet; run `npx pnpm build`');
  process.exitCode = 1;
}
