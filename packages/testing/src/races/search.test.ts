import { Search } from './search';

const deviations = (count, prefix, relation = 'apart') =>
  Array.from({ length: count }, (_, index) => ({ point: `${prefix}${index}`, option: 1, relation }));

/** Each of the first deviations can go on in one more way, and any run can be combined with more. */
async function searched(count, budget?) {
  const run = async (plan) => ({
    taken: plan,
    verdict: 'same',
    alternatives: [...deviations(Number(plan.length === 1), 'end', 'sequel'), ...deviations(5, 'later')],
  });
  const search = new Search(run, deviations(count, 'first'), 1);
  await search.find(budget);
  return [search.singles, search.untriedSingles > 0, search.combinations];
}

test('by default no single deviation is left out, however many there are', async () => {
  expect(await searched(10)).toEqual([20, false, 130]);
  expect(await searched(200)).toEqual([400, false, 20]);
});

test('a budget is kept, and what it leaves out is counted', async () => {
  expect(await searched(10, 30)).toEqual([20, false, 10]);
  expect(await searched(200, 30)).toEqual([30, true, 0]);
});
