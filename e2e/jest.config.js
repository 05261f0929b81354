module.exports = {
  ...require('../jest.base'),
  testMatch: ['<rootDir>/e2e/**/*.test.ts'],
  // Each file starts a control plane of its own, which keeps two cores busy.
  maxWorkers: 1,
  testTimeout: 120_000,
};
