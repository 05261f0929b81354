// Prints, for each entry point named, whether `require` and `import` give the same exports.
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
for (const entry of process.argv.slice(2)) {
  const [required, imported] = [require(entry), await import(entry)];
  const names = Object.keys(required);
  const isSame = names.length > 0 && names.every((name) => imported[name] === required[name]);
  console.log(entry, isSame ? 'ok' : 'differs');
}
