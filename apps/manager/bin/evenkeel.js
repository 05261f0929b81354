#!/usr/bin/env node
const { existsSync } = require('node:fs');
const { join } = require('node:path');
const { setFlagsFromString } = require('node:v8');

// A controller mostly waits, so it trades a little speed for a smaller heap. This must precede the loading.
setFlagsFromString('--optimize-for-size');
// A burst would otherwise grow the young generation, which costs 15 MiB and saves no time.
setFlagsFromString('--semi-space-growth-factor=1');

const bundle = join(__dirname, '../dist/bundle/evenkeel.js');
if (existsSync(bundle)) {
  require(bundle);
} else {
  console.error('evenkeel: not built yet; run `npx pnpm build`');
  process.exitCode = 1;
}
