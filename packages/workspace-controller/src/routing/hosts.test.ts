import { Annotation, DevWorkspace, Route } from '@evenkeel/devworkspace-api';
import { Ingress } from '@evenkeel/runtime';
import { builtInSolvers } from '../index';
import { createWorld, editor, workspace } from '../world.fixture';

const exposing = (namespace, id, name) =>
  workspace('app', {
    metadata: { namespace, annotations: { [Annotation.idOverride]: id } },
    components: [editor({ name })],
  });
const messages = ({ cluster }) => cluster.list(DevWorkspace).map(({ status }) => status.message);

test('of two ids that spell one host at once, one gets it', async () => {
  const world = createWorld();
  await world.cluster.create(exposing('one', 'a', 'b-c'));
  await world.add(exposing('two', 'a-b', 'c'));
  expect(world.cluster.list(Ingress)).toHaveLength(1);
  expect(
    messages(world).filter((text) => text.includes('host a-b-c-3100.example.test is already in use')),
  ).toHaveLength(1);
  await world.cluster.checkIdempotence();
});

test.each([Ingress, Route])(
  'an id that two namespaces already have gives only one of them a $kind',
  async (kind) => {
    const world = createWorld({ openShift: kind === Route });
    await world.add(exposing('one', 'same', 'ide'));
    world.cluster.seed({ ...exposing('two', 'same', 'ide'), status: { devworkspaceId: 'same' } });
    await world.cluster.settle();
    expect(world.cluster.list(kind).map(({ metadata }) => metadata.namespace)).toEqual(['one']);
    expect(messages(world)[1]).toContain('is already in use');
  },
);

test('a host that another replica publishes at the same moment is given up', async () => {
  const rival = Ingress.manifest({
    metadata: { namespace: 'two', name: 'rival' },
    spec: { rules: [{ host: 'a-b-c-3100.example.test' }] },
  });
  const basic = {
    async solve(request, context) {
      const {
        ingresses: [own],
        ...rest
      } = await builtInSolvers.basic.solve(request, context);
      // Its metadata is first read to publish it, after the host was found free.
      const ingress = {
        ...own,
        get metadata() {
          if (!world.cluster.get(Ingress, rival)) world.cluster.seed(rival);
          return own.metadata;
        },
      };
      return { ...rest, ingresses: [ingress] };
    },
  };
  const world = createWorld({ options: { solvers: { basic } } });
  await world.add(exposing('one', 'a', 'b-c'));
  expect(world.cluster.list(Ingress).map(({ metadata }) => metadata.name)).toEqual(['rival']);
  expect(messages(world)).toEqual([expect.stringContaining('is already in use')]);
});
