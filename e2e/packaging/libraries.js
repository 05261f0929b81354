const { readdirSync, readFileSync } = require('node:fs');
const { join } = require('node:path');

const root = join(__dirname, '../..');
const SCOPE = '@evenkeel/';

/** Each library by its short name, with its folder, its manifest and the libraries that it names. */
const libraries = new Map(
  readdirSync(join(root, 'packages')).map((name) => {
    const folder = join(root, 'packages', name);
    const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    // They must be peers: npm asks a registry about a plain dependency even when it is given its archive.
    const needs = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies })
      .filter((dependency) => dependency.startsWith(SCOPE))
      .map((dependency) => dependency.slice(SCOPE.length));
    return [name, { folder, manifest, needs }];
  }),
);

/** These libraries and all that they need, as sorted short names. */
function withNeeds(names) {
  const wanted = new Set(names.map((name) => name.replace(SCOPE, '')));
  for (const name of wanted) {
    const library = libraries.get(name);
    if (!library)
      throw new Error(`"${name}" is no library. Choose from: ${[...libraries.keys()].join(', ')}`);
    for (const needed of library.needs) wanted.add(needed);
  }
  return [...wanted].sort();
}

module.exports = { libraries, root, withNeeds };
