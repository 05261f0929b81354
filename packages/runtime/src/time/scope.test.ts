import { getEventListeners } from 'node:events';
import { AbortScope, untilAborted } from './scope';

const reason = new Error('why');

it.each(['before', 'after'])('aborts with its grandparent, with its signal made %s', (when) => {
  const root = new AbortController();
  const scope = new AbortScope(undefined, new AbortScope(root.signal).signal);
  const heard = jest.fn();
  if (when === 'before') scope.signal.addEventListener('abort', heard);
  root.abort(reason);
  scope.abort(new Error('too late'));
  expect([scope.reason, scope.signal.reason]).toEqual([reason, reason]);
  expect(heard).toHaveBeenCalledTimes(when === 'before' ? 1 : 0);
  expect(new AbortScope(scope.signal).signal.reason).toBe(reason);
});

it('lets go of its parents when it is closed, or when one of them aborts', () => {
  const [foreign, own] = [new AbortController(), new AbortScope()];
  const closed = new AbortScope(foreign.signal, own.signal);
  const open = new AbortScope(foreign.signal, own.signal);
  closed.close();
  own.abort(reason);
  expect([closed.reason, open.reason]).toEqual([undefined, reason]);
  expect(getEventListeners(foreign.signal, 'abort')).toEqual([]);
});

it('keeps its deadline when a parent aborts, but not when it is aborted itself', () => {
  const cancel = jest.fn();
  const parent = new AbortScope();
  const scope = new AbortScope(parent.signal).abortAfter({ setTimer: () => cancel }, 1, () => reason);
  parent.abort(reason);
  expect(cancel).not.toHaveBeenCalled();
  scope.abort(reason);
  expect(cancel).toHaveBeenCalled();
});

it('rejects a wait at once, though the work goes on', async () => {
  const scope = new AbortScope();
  const wait = untilAborted(scope.signal, new Promise(() => undefined));
  scope.abort(reason);
  await expect(wait).rejects.toBe(reason);
});
