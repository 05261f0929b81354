import { ConfigMap } from '../kind/built-in';
import { pass, scriptedConnection, status, useFakeTimers } from '../transport/scripted-transport.fixture';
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
