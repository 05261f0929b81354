// Bundles the manager and project-clone, each into one file that needs nothing but Node.
import { mkdirSync, readdirSync, readFileSync, realpathSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('../../..', import.meta.url));

/** Unlike the compiled CommonJS, the source lets unused exports be dropped. */
const ownSource = {
  name: 'own-source',
  setup({ onResolve }) {
    onResolve({ filter: /^@evenkeel\// }, ({ path }) => {
      const [, name, entry = 'index'] = path.split('/');
      return { path: join(root, 'packages', name, 'src', `${entry}.ts`) };
    });
  },
};

/** Only the kubeconfig is wanted of client-node. Its generated clients and models would be most of the bundle. */
const slimClientNode = {
  name: 'slim-client-node',
  setup({ onResolve, onLoad }) {
    const resolveDir = realpathSync(join(root, 'packages/runtime/node_modules/@kubernetes/client-node'));
    onResolve({ filter: /^@kubernetes\/client-node$/, namespace: 'file' }, ({ path }) => ({
      path,
      namespace: 'slim',
    }));
    onLoad({ filter: /./, namespace: 'slim' }, () => ({
      contents: "export { KubeConfig } from './dist/config.js';",
      resolveDir,
    }));
    onLoad({ filter: /client-node[\\/]dist[\\/]gen[\\/]models[\\/]all\.js$/ }, () => ({
      contents: 'export {};',
    }));
    onResolve({ filter: /^\..*\.js$/ }, ({ path, resolveDir: from }) =>
      /@kubernetes[\\/]client-node[\\/]/.test(from)
        ? { path: join(from, path), sideEffects: false }
        : undefined,
    );
  },
};

/** Text is only ever decoded from UTF-8 or UTF-16. The tables of other encodings would be half a megabyte. */
const unicodeOnly = {
  name: 'unicode-only',
  setup({ onLoad }) {
    onLoad({ filter: /iconv-lite[\\/]encodings[\\/][sd]bcs-[\w-]+\.js$/ }, () => ({
      contents: 'module.exports = {};',
    }));
  },
};

/** The licences of the packages inside a bundle, which have to travel with it. */
function noticesOf(inputs) {
  const folders = new Set(
    inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  const notices = [...folders].sort().map((relative) => {
    const folder = join(root, relative);
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const texts = readdirSync(folder)
      .filter((file) => /^(licen[cs]e|notice)/i.test(file))
      .map((file) => readFileSync(join(folder, file), 'utf8').trim());
    return [`== ${name} ${version} (${license})`, ...texts].join('\n\n');
  });
  return `${notices.join('\n\n')}\n`;
}

/** esbuild leaves regular expressions as they are, and one wide character makes V8 keep two bytes for each. */
function asciiOnly(code) {
  return code.replace(/[\u0080-\uffff]/g, (wide) => `\\u${wide.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** A process that is starting never reads half a file. */
function replaceFile(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, content);
  renameSync(`${path}.${process.pid}`, path);
}

async function bundle(app, file) {
  // As deep in the package as the compiled modules are, so that they find the samples by the same path.
  const outfile = join(root, 'apps', app, 'dist/bundle', file);
  const { outputFiles, metafile } = await build({
    stdin: { contents: "import { main } from './src/main'; main();", resolveDir: join(root, 'apps', app) },
    absWorkingDir: root,
    outfile,
    write: false,
    metafile: true,
    bundle: true,
    platform: 'node',
    target: 'node20.19',
    mainFields: ['module', 'main'],
    // node-fetch's stand-in for `URL`, with a quarter of a megabyte of Unicode tables.
    alias: { 'whatwg-url': 'node:url' },
    banner: { js: "'use strict';" },
    // Node keeps the text in memory. Names stay, for the sake of stack traces.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    legalComments: 'none',
    plugins: [ownSource, slimClientNode, unicodeOnly],
    logLevel: 'warning',
  });
  const [{ inputs }] = Object.values(metafile.outputs);
  replaceFile(outfile, asciiOnly(outputFiles[0].text));
  replaceFile(join(dirname(outfile), 'THIRD-PARTY-NOTICES'), noticesOf(Object.keys(inputs)));
}

await Promise.all([bundle('manager', 'evenkeel.js'), bundle('project-clone', 'project-clone.js')]);
