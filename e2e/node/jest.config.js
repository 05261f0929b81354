module.exports = {
  ...require('../../jest.base'),
  testMatch: ['<rootDir>/e2e/node/*.test.ts'],
  // The namespaces have room for one node.
  maxWorkers: 1,
  maxConcurrency: 10,
  testTimeout: 240_000,
};
