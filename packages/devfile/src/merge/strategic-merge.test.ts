import fc from 'fast-check';
import { KUBERNETES_RULES, strategicMerge } from './strategic-merge';

const entries = (value: string) =>
  fc.uniqueArray(fc.constantFrom(...'abcdefgh')).map((names) => names.map((name) => ({ name, value })));

it('keeps the order of the patch and of the rest, and loses no entry', () => {
  const property = fc.property(entries('old'), entries('new'), (original, patch) => {
    const { env } = strategicMerge({ env: original }, { env: patch }, KUBERNETES_RULES);
    const untouched = original.filter(({ name }) => !patch.some((entry) => entry.name === name));
    expect(env.filter(({ value }) => value === 'new')).toEqual(patch);
    expect(env.filter(({ value }) => value === 'old')).toEqual(untouched);
    expect(strategicMerge({ env }, { env: patch }, KUBERNETES_RULES)).toEqual({ env });
  });
  fc.assert(property, { seed: 1 });
});

it('replaces a list on request, and removes what is null', () => {
  const patch = { env: [{ $patch: 'replace' }, { name: 'b' }], tty: null };
  expect(strategicMerge({ env: [{ name: 'a' }], tty: true }, patch, KUBERNETES_RULES)).toEqual({
    env: [{ name: 'b' }],
  });
});

it('refuses a directive that it does not know', () => {
  expect(() => strategicMerge({}, { $patch: 'remove' }, KUBERNETES_RULES)).toThrow(
    'unknown $patch directive "remove"',
  );
});
