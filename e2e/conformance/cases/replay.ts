import { type Case, casesIn, comparable, type Loose } from './case-files';
import { DIFFERENCES } from './differences';

/**
 * Makes a test of each case in a folder. `run` gives our result, and `expected` picks the same from the
 * case's output. Both pass through `normalize`.
 */
export function replay(
  folder: string,
  stage: { run(found: Case): unknown; expected(output: Loose): unknown; normalize?(result: Loose): unknown },
): void {
  const normalize = (result: unknown) => comparable(stage.normalize ? stage.normalize(result) : result);
  describe(folder, () => {
    for (const found of casesIn(folder)) {
      const difference = DIFFERENCES[found.id];
      if (difference && !difference.output) continue;
      const output = difference?.output?.(found.output) ?? found.output;
      const name = found.id.slice(folder.length + 1);
      it(difference ? `${name} differs: ${difference.reason}` : name, async () => {
        const result = Promise.resolve(found).then(stage.run);
        if (output.errRegexp) await expect(result).rejects.toThrow(new RegExp(output.errRegexp));
        else expect(normalize(await result)).toEqual(normalize(stage.expected(output)));
      });
    }
  });
}
