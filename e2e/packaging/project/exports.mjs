import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const missingFromImport = [];
for (const name of ['@evenkeel/runtime', '@evenkeel/testing', '@evenkeel/workspace-controller']) {
  const [required, imported] = [require(name), await import(name)];
  missingFromImport.push(...Object.keys(required).filter((key) => imported[key] !== required[key]));
}
// client-node is ESM, so it shows only through the CommonJS packages that it loads.
const loadsClientNode = Object.keys(require.cache).some((path) =>
  /[/\\](client-node|isomorphic-ws)[/\\]/.test(path),
);
console.log(JSON.stringify({ missingFromImport, loadsClientNode }));
