module.exports = {
  ...require('./jest.base'),
  // A limit for hangs only: on a busy machine, a quick test can take seconds.
  testTimeout: 60_000,
  // Jest's default leaves a core idle, which on two is half of them.
  maxWorkers: '100%',
  // Looking a global up is slow in jest's sandbox. Fake timers replace none of these.
  sandboxInjectedGlobals: ['Array', 'JSON', 'Map', 'Math', 'Object', 'Promise', 'Symbol'],
  testMatch: ['<rootDir>/{packages,apps}/*/src/**/*.test.ts'],
  // These run real programs or take seconds each, so they are part of the e2e suite.
  testPathIgnorePatterns: ['/node_modules/', '\\.(e2e|slow)\\.test\\.ts$'],
};
