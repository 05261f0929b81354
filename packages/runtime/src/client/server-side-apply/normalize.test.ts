import { Pod } from '../../kind/built-in';
import { normalize } from './normalize';

it('keeps the last value of a repeated variable, with the earlier one that it refers to', () => {
  const podWith = (...values) =>
    Pod.manifest({
      metadata: { name: 'a' },
      spec: { containers: [{ name: 'main', env: values.map((value) => ({ name: 'OPTS', value })) }] },
    });
  expect(normalize(Pod, podWith('-a', '$(OPTS) -b'))).toEqual(podWith('-a -b'));
});
