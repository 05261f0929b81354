#!/usr/bin/env node
const { existsSync } = require('node:fs');
const { join } = require('node:path');
const { setFlagsFromString } = require('node:v8');

// A controller mostly waits, so it trades a little speed for a smaller heap. This must precede the loading.
setFlagsFromString('--optimize-for-size');
// A burst would otherwise grow the young generation, which costs 15 MiB.
setFlagsFromString('--semi-space-growth-factor=1');
// The optimizing compiler would cost 15 MiB, and in a burst more CPU time than it saves.
setFlagsFromString('--no-opt');

const bundle = join(__dirname, '../dist/bundle/evenkeel.js');
if (existsSync(bundle)) {
  require(bundle);
} else {
  console.error('evenkeel: not built yet; run `npx pnpm build`');
  process.exitCode = 1;
}
