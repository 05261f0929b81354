import { Deployment, Service } from '@evenkeel/runtime';
import { site, Website, websiteCluster } from '../website.fixture';

const cluster = websiteCluster();
beforeAll(() => cluster.advance('10m'));

test('toHaveCondition goes by type, status and details, and lists what there is', () => {
  const website = cluster.get(Website, site);
  expect(website).toHaveCondition('Ready');
  expect(website).toHaveCondition('Ready', 'False', { reason: /Slow/ });
  expect(website).not.toHaveCondition('Ready', 'False', { reason: 'Slow' });
  expect(() => expect(website).toHaveCondition('Ready', 'True')).toThrow(
    'Expected a condition Ready=True on Website web/blog, but found:\n  Ready=False TooSlow',
  );
});

test('toHaveCondition fails on a missing object, negated or not', () => {
  expect(() => expect(undefined).not.toHaveCondition('Ready')).toThrow('but got undefined');
});

test('toHaveEvent goes by content and by object, and lists what there is', () => {
  expect(cluster).toHaveEvent({ type: 'Warning', message: /10m/, object: site });
  expect(cluster).not.toHaveEvent({ object: cluster.get(Deployment, site) });
  expect(() => expect(cluster).toHaveEvent({ reason: 'Other' })).toThrow(
    'Warning TooSlow Website web/blog "Not ready after 10m"',
  );
});

test('toHaveLogged goes by message, level and fields', () => {
  expect(cluster).toHaveLogged('Controller started');
  expect(cluster).toHaveLogged({ level: 'debug', fields: { controller: 'website', name: 'blog' } });
  expect(cluster).not.toHaveLogged({ level: 'error' });
  expect(() => expect(cluster).toHaveLogged(/absent/)).toThrow(
    'info Controller started {"controller":"website"',
  );
});

test('toHaveWritten lists the writes that were made, or should not have been', () => {
  expect(cluster).toHaveWritten({ verb: 'apply', kind: Deployment, name: 'blog' });
  expect(() => expect(cluster).toHaveWritten({ verb: 'create', kind: Service })).toThrow(
    'Expected a write like "create Service", but found:\n  apply Deployment web/blog',
  );
  expect(() => expect(cluster).not.toHaveWritten({ subresource: 'status' })).toThrow(
    'but found:\n  patch Website web/blog status',
  );
});

test('a matcher for clusters says so when given something else', () => {
  expect(() => expect(site).toHaveWritten()).toThrow('expect(cluster).toHaveWritten()');
});
