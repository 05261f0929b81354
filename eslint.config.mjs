import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const apiLayers = ['runtime', 'runtime/internal', 'devworkspace-api', 'devworkspace-api/internal'];
const workspaceLayers = [...apiLayers, 'devfile', 'devfile/internal'];

/** The packages that each folder may import. A folder that is not listed may import any. */
const mayImport = {
  'packages/runtime': [],
  'packages/testing': ['runtime', 'runtime/internal'],
  'packages/local-cluster': ['runtime', 'runtime/internal'],
  'packages/operator': ['runtime', 'runtime/internal', 'local-cluster'],
  'packages/devworkspace-api': ['runtime', 'runtime/internal'],
  'packages/devfile': apiLayers,
  'packages/workspace-controller': workspaceLayers,
  'packages/webhook-config-controller': [...workspaceLayers, 'operator/internal'],
  'packages/inflight-check-controller': ['runtime', 'runtime/internal'],
  'packages/installer-controller': apiLayers,
  'packages/che-controller': [...apiLayers, 'workspace-controller', 'installer-controller'],
  'apps/project-clone': workspaceLayers,
  'apps/example-operator': ['runtime', 'operator', 'inflight-check-controller'],
  'apps/starter': ['runtime', 'operator'],
};
const testsMayAlsoImport = ['testing', 'local-cluster', 'operator/internal'];
const testFiles = ['**/*.test.ts', '**/*.fixture.ts'];

function onlyImports(folder, packages) {
  const allowed = packages.length > 0 ? packages.join(', ') : 'no other package';
  const patterns = [
    { regex: `^@evenkeel/(?!(${packages.join('|')})$)`, message: `${folder} may import ${allowed}.` },
    { regex: '^(\\.\\./)+.*\\b(src|dist)(/|$)', message: 'Import another package by its name.' },
  ];
  return { 'no-restricted-imports': ['error', { patterns }] };
}

const boundaries = Object.entries(mayImport).flatMap(([folder, packages]) => [
  { files: [`${folder}/**/*.ts`], rules: onlyImports(folder, packages) },
  {
    files: testFiles.map((pattern) => `${folder}/${pattern}`),
    rules: onlyImports(folder, [...packages, ...testsMayAlsoImport]),
  },
]);

export default defineConfig(
  { ignores: ['**/dist/', '**/coverage/'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  { files: ['**/*.ts'], extends: [tseslint.configs.recommended] },
  {
    files: ['{packages,apps}/*/src/**/*.ts'],
    ignores: testFiles,
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/consistent-type-assertions': ['error', { assertionStyle: 'never' }],
      '@typescript-eslint/consistent-type-imports': ['error', { fixStyle: 'inline-type-imports' }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-invalid-void-type': ['error', { allowAsThisParameter: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  {
    files: [...testFiles, 'e2e/**/*.ts'],
    rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] },
  },
  {
    // A controller is a function of its options.
    files: ['packages/{*-controller,devfile,devworkspace-api}/src/**/*.ts'],
    ignores: testFiles,
    rules: { 'no-restricted-globals': ['error', 'process', 'setTimeout', 'setInterval'] },
  },
  boundaries,
);
