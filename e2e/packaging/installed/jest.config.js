// These tests install from the npm registry, so `pnpm test` leaves them to `pnpm test:packages`.
module.exports = {
  ...require('../../../jest.base'),
  testMatch: ['<rootDir>/e2e/packaging/installed/*.test.ts'],
  maxWorkers: 2,
  testTimeout: 900_000,
};
