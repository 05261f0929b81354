import { createValidator } from './validator';

it('takes a decimal for a multiple, though binary fractions leave a remainder', () => {
  const problemsOf = createValidator({ type: 'number', multipleOf: 0.1 });
  expect([0.3, 0.7, 0.35].map(problemsOf)).toEqual([[], [], ['must be multiple of 0.1']]);
});
