/** What the unit and e2e suites share: packages resolve to their source, so tests need no build. */
module.exports = {
  rootDir: __dirname,
  transform: {
    '\\.ts$': [
      '@swc/jest',
      {
        jsc: { parser: { syntax: 'typescript' }, target: 'es2023' },
        // client-node is ESM-only, so its lazy `import()` must not become `require()`.
        module: { type: 'commonjs', ignoreDynamic: true },
      },
    ],
  },
  moduleNameMapper: {
    // One file instead of 250, which jest would load again for each test file.
    '^rxjs$': '<rootDir>/packages/runtime/node_modules/rxjs/dist/bundles/rxjs.umd.js',
    '^@evenkeel/([^/]+)$': ['<rootDir>/packages/$1/src/index.ts', '<rootDir>/apps/$1/src/index.ts'],
    '^@evenkeel/([^/]+)/(.+)$': '<rootDir>/packages/$1/src/$2.ts',
  },
  modulePathIgnorePatterns: ['/dist/'],
};
