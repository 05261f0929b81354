const BUNDLED = [
  '@sinclair/typebox/build/cjs/index.js',
  'ajv/dist/ajv.js',
  'prom-client/index.js',
  'rxjs/dist/cjs/index.js',
  'socks-proxy-agent/dist/index.js',
  'winston/lib/winston.js',
  'yaml/dist/index.js',
].join('|');

/** What the unit and e2e suites share: packages resolve to their source, so tests need no build. */
module.exports = {
  rootDir: __dirname,
  transformIgnorePatterns: [`/node_modules/(?!.*(${BUNDLED})$)`],
  transform: {
    [`/node_modules/(${BUNDLED})$`]: '<rootDir>/jest.bundled.js',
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
    '^@evenkeel/([^/]+)$': ['<rootDir>/packages/$1/src/index.ts', '<rootDir>/apps/$1/src/index.ts'],
    '^@evenkeel/([^/]+)/(.+)$': '<rootDir>/packages/$1/src/$2.ts',
  },
  modulePathIgnorePatterns: ['/dist/'],
};
