import { CaughtUpElection } from './caught-up-election';
import { HostElection } from './host-election';

function host(isLeader) {
  const listeners = new Set<() => void>();
  const stop = new AbortController();
  const leadership = {
    isLeader: () => isLeader,
    onChange: (listener) => (listeners.add(listener), () => listeners.delete(listener)),
  };
  const lists = [];
  const election = new CaughtUpElection(
    new HostElection(leadership, stop.signal),
    () => new Promise((resolve) => lists.push(resolve)),
  );
  election.follow();
  return {
    ...{ election, listeners, stop },
    set(value, { tells = true } = {}) {
      isLeader = value;
      if (tells) listeners.forEach((listener) => listener());
    },
    list: () => new Promise((resolve) => (lists.shift()(), setImmediate(resolve))),
  };
}

it('offers a hold only after a list that began when it was gained', async () => {
  const { election, set, list } = host(false);
  set(true);
  set(false);
  set(true);
  await list();
  expect([election.holdOn('a'), election.isCatchingUp]).toEqual([undefined, true]);
  await list();
  expect(election.holdOn('a').isOpen).toBe(true);
});

it('refuses a write as soon as the host says so, and an ended hold never returns', () => {
  const { election, set } = host(true);
  const hold = election.holdOn('a');
  hold.assertValid();
  set(false, { tells: false });
  expect(() => hold.assertValid()).toThrow('without the lease');
  set(false);
  set(true);
  expect(hold.signal.aborted).toBe(true);
  expect(() => hold.assertValid()).toThrow('without the lease');
});

it('stops listening to the host with the manager', () => {
  const { listeners, stop } = host(true);
  stop.abort();
  expect(listeners.size).toBe(0);
});
