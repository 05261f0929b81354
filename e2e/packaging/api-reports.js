// Writes the API report of each entry point beside its package, from the build. `--check` only compares.
// `pnpm api` builds afresh first, as CI does: an incremental build may order inferred types differently.
const { mkdtempSync, rmSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { basename, join, relative } = require('node:path');
const { CompilerState, Extractor, ExtractorConfig } = require('@microsoft/api-extractor');
const { libraries, root } = require('./libraries');

const onlyCheck = process.argv.includes('--check');
const scratch = mkdtempSync(join(tmpdir(), 'api-reports-'));

const entryPoints = [...libraries.values()].flatMap(({ folder, manifest }) =>
  Object.values(manifest.exports)
    .filter(({ types }) => types !== undefined)
    .map(({ types }) => ({ folder, types: join(folder, types), name: basename(types, '.d.ts') })),
);

function configOf({ folder, types, name }) {
  return ExtractorConfig.prepare({
    packageJsonFullPath: join(folder, 'package.json'),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: types,
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: {
          compilerOptions: { strict: true, module: 'node20', types: ['node'], skipLibCheck: true },
          files: [types],
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder: join(folder, 'api'),
        reportTempFolder: scratch,
        // A type that an export mentions is as much of a promise as the export.
        includeForgottenExports: name !== 'internal',
        tagsToReport: { '@sealed': false, '@virtual': false, '@override': false, '@eventProperty': false },
      },
      messages: {
        extractorMessageReporting: {
          default: { logLevel: 'error' },
          'ae-forgotten-export': { logLevel: 'none' },
          'ae-missing-release-tag': { logLevel: 'none' },
          'ae-undocumented': { logLevel: 'none' },
        },
        compilerMessageReporting: { default: { logLevel: 'error' } },
        tsdocMessageReporting: { default: { logLevel: 'none' } },
      },
    },
  });
}

/** The exports that an editor would show without a word of explanation. */
function undocumentedIn(program, { types, name }) {
  if (name === 'internal') return [];
  const checker = program.getTypeChecker();
  const isAlias = (symbol) => symbol.declarations?.some((node) => node.parent?.parent?.moduleSpecifier);
  return checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(types)))
    .map((symbol) => (isAlias(symbol) ? checker.getAliasedSymbol(symbol) : symbol))
    .filter(({ declarations }) => !declarations[0].getSourceFile().fileName.includes('/node_modules/'))
    .filter((symbol) => symbol.getDocumentationComment(checker).length === 0)
    .map(
      ({ name, declarations }) => `${name} in ${relative(root, declarations[0].getSourceFile().fileName)}`,
    );
}

const problems = [];
try {
  const additionalEntryPoints = entryPoints.map(({ types }) => types);
  const compilerState = CompilerState.create(configOf(entryPoints[0]), { additionalEntryPoints });
  for (const entry of entryPoints) {
    const config = configOf(entry);
    const { apiReportChanged } = Extractor.invoke(config, {
      compilerState,
      localBuild: !onlyCheck,
      printApiReportDiff: onlyCheck,
      messageCallback(message) {
        message.handled = message.messageId !== 'console-api-report-diff';
        if (message.logLevel === 'error') problems.push(message.formatMessageWithLocation(root));
      },
    });
    const report = relative(root, config.reportFilePath);
    if (apiReportChanged && onlyCheck) problems.push(`${report} is stale. If that is meant: npx pnpm api`);
    else if (apiReportChanged) console.log(`Wrote ${report}`);
    problems.push(...undocumentedIn(compilerState.program, entry).map((name) => `No doc comment: ${name}`));
  }
} finally {
  rmSync(scratch, { recursive: true });
}
for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
