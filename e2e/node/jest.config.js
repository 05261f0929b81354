module.exports = {
  ...require('../../jest.base'),
  // The namespaces have room for one node, so run.sh makes them anew for each file.
  testMatch: [`<rootDir>/e2e/node/${process.env.NODE_TEST ?? '*.test.ts'}`],
  maxWorkers: 1,
  maxConcurrency: 10,
  testTimeout: 240_000,
};
