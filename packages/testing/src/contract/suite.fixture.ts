import { collectingGarbage, deleting } from './deletion.fixture';
import { mistakes } from './mistakes.fixture';
import { creating, reading, status, updating, watching } from './objects.fixture';
import { applying, patching } from './patches.fixture';
import { rules } from './rules.fixture';
import { builtInKinds, customSchemas } from './schemas.fixture';
import { evicting, scaling } from './subresources.fixture';
import { createWorld, type Subject } from './world.fixture';

const GROUPS = {
  create: creating,
  update: updating,
  status,
  read: reading,
  watch: watching,
  'custom schemas': customSchemas,
  'built-in kinds': builtInKinds,
  'CEL and formats': rules,
  'likely mistakes': mistakes,
  patch: patching,
  'server-side apply': applying,
  scale: scaling,
  eviction: evicting,
  delete: deleting,
  'garbage collection': collectingGarbage,
};

/** What an API server does. The same cases hold the fake and the real one to it. */
export function describeContract(subject: () => Subject) {
  const cases = Object.entries(GROUPS).flatMap(([group, members]) =>
    Object.entries(members).map(([name, run]) => ({ name: `${group}: ${name}`, run })),
  );
  for (const [index, { name, run }] of cases.entries())
    test.concurrent(name, async () => run(await createWorld(subject(), `case-${index}`)));
}
