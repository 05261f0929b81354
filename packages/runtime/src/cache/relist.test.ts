import { ConfigMap } from '../kind/built-in';
import { pass, scriptedConnection, status, useFakeTimers } from '../client/scripted-transport.fixture';
import { Informer } from './informer';
import { defineView } from './view';

useFakeTimers();

it('does not take a kind for forbidden because a relist interrupted the question whether it is served', async () => {
  const { connection, last } = scriptedConnection();
  const informer = new Informer(defineView(ConfigMap, { optional: true }), connection);
  informer.watch(['']);
  await pass();
  await last().reply(status(403, 'Forbidden'));
  await last().reply({ resources: [] });
  await pass(3000);
  await last().reply(status(403, 'Forbidden'));

  void informer.relist();
  await pass();
  expect(informer.statusIn('')).toEqual({ phase: 'absent' });
  await informer.stop();
});

it('looks for an absent kind with one watch at a time, and leaves discovery alone', async () => {
  const { connection, last, requests } = scriptedConnection();
  const informer = new Informer(defineView(ConfigMap), connection);
  informer.watch(['']);
  await pass();
  await last().reply(status(404, 'NotFound'));
  await last().reply({ resources: [] });
  for (let i = 0; i < 3; i++) await pass(3000).then(() => last().reply(status(404, 'NotFound')));
  expect(requests.slice(2).map(({ query }) => query.watch)).toEqual(['true', 'true', 'true']);
  await informer.stop();
});
