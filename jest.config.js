module.exports = {
  ...require('./jest.base'),
  testMatch: ['<rootDir>/{packages,apps}/*/src/**/*.test.ts'],
};
