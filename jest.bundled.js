// Jest loads every file of a library anew for each test file, and these have 500 between them.
// This transform turns each into one file, which jest keeps in its cache.
const { createHash } = require('node:crypto');
const { buildSync, version } = require('esbuild');

const options = { bundle: true, platform: 'node', write: false, logLevel: 'error' };

module.exports = {
  // pnpm puts the library's version in the path.
  getCacheKey: (_, path) => createHash('sha1').update(`${path} ${version}`).digest('hex'),
  process: (_, path) => ({ code: buildSync({ ...options, entryPoints: [path] }).outputFiles[0].text }),
};
