module.exports = {
  ...require('../jest.base'),
  testMatch: ['<rootDir>/e2e/**/*.test.ts', '<rootDir>/{packages,apps}/*/src/**/*.{e2e,slow}.test.ts'],
  testPathIgnorePatterns: [
    '/node_modules/',
    // Needs root; `pnpm test:node` runs it.
    '<rootDir>/e2e/node/',
    // Needs the npm registry; `pnpm test:packages` runs it.
    '<rootDir>/e2e/packaging/installed/',
    // Replays published data that is not part of this repository.
    ...(process.env.CONFORMANCE_DATA ? [] : ['<rootDir>/e2e/conformance/']),
  ],
  // Each file starts a control plane of its own, and spends about half of its time waiting for it.
  maxWorkers: 2,
  testTimeout: 120_000,
};
