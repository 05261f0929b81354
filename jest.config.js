module.exports = {
  ...require('./jest.base'),
  // A limit for hangs only: on a busy machine, a quick test can take seconds.
  testTimeout: 60_000,
  testMatch: ['<rootDir>/{packages,apps}/*/src/**/*.test.ts'],
};
