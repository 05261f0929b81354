import type { RoutingEndpoint } from '@evenkeel/devworkspace-api';
import { InvalidRoutingError } from '@evenkeel/workspace-controller';
import { parse } from 'yaml';
import type { Settings } from '../che-cluster/settings';
import { CHE, subPath } from '../che.fixture';
import { traefikYaml } from '../gateway/traefik';
import { planFor } from './plan';
import fc from 'fast-check';

const che: Settings = {
  ...CHE,
  ...{ isOpenShift: false, hasGateway: true, flavor: 'che', host: 'che.test', baseDomain: 'apps.test' },
  ...{ tlsSecretName: '', ingressAnnotations: {}, gatewayLabels: {}, problems: [] },
};

function plan(endpoints: Record<string, RoutingEndpoint[]>, { id = 'wsid', hasGateway = true } = {}) {
  const spec = { devworkspaceId: id, podSelector: { app: 'x' }, endpoints };
  return planFor({ spec, namespace: 'alice', publishSecureEndpoints: true }, { ...che, hasGateway });
}

function urls(...args: Parameters<typeof plan>) {
  return Object.values(plan(...args).exposedEndpoints ?? {}).flatMap((all) => all.map(({ url }) => url));
}

test.each<[RoutingEndpoint, string]>([
  [subPath('e', 9999, { path: '/1/' }), 'https://che.test/wsid/m1/9999/1/'],
  [subPath('e', 9999, { path: '/2.js' }), 'https://che.test/wsid/m1/9999/2.js'],
  [subPath('e', 9999, { protocol: 'ws', path: '?a=b' }), 'wss://che.test/wsid/m1/9999/?a=b'],
  [subPath('e', 9999, { path: '../../other' }), 'https://che.test/wsid/m1/9999/other'],
  [subPath('e', 9999, { attributes: { unique: 'true' } }), 'https://che.test/wsid/m1/e/'],
  [subPath('e', 9999, { attributes: { urlRewriteSupported: 'false' } }), 'http://wsid-1.apps.test/'],
  [{ name: 'e', targetPort: 9999 }, 'http://wsid-1.apps.test/'],
  [{ name: 'e', targetPort: 9999, secure: true, path: '@evil.test' }, 'https://wsid-1.apps.test/@evil.test'],
])('%j is at %s', (endpoint, url) => {
  expect(urls({ m1: [endpoint] })).toEqual([url]);
});

test('without a gateway every endpoint gets a sub-domain', () => {
  expect(urls({ m1: [subPath('e', 80)] }, { hasGateway: false })).toEqual(['http://wsid-1.apps.test/']);
});

test('hosts count exposures in the order of component names, and a port is shared unless unique', () => {
  const a = [subPath('ide', 1), { name: 'x', targetPort: 2 }, { name: 'y', targetPort: 2, path: 'y' }];
  const b = [{ name: 'z', targetPort: 2, attributes: { unique: true } }];
  expect(plan({ b, a })).toEqual(plan({ a, b }));
  expect(urls({ b, a }).slice(1)).toEqual([
    'http://wsid-2.apps.test/',
    'http://wsid-2.apps.test/y',
    'http://wsid-3.apps.test/',
  ]);
  expect(plan({ b, a }).subDomains.map(({ exposure }) => exposure.name)).toEqual(['wsid-a-2', 'wsid-b-2-z']);
});

test('internal and non-HTTP endpoints get a port, but no way in and no URL', () => {
  const result = plan({
    m1: [
      { name: 'My_DB', targetPort: 5432, protocol: 'tcp' },
      subPath('inner', 81, { exposure: 'internal' }),
      subPath('hidden', 82, { exposure: 'none', attributes: { discoverable: true } }),
    ],
  });
  expect(result).toMatchObject({ gatewayRoutes: [], subDomains: [], exposedEndpoints: undefined });
  expect(result.services.map(({ spec }) => spec?.ports?.map(({ name }) => name))).toEqual([
    ['my-db', 'inner'],
  ]);
});

test('a discoverable endpoint is reached through its own Service', () => {
  const { services, gatewayRoutes } = plan({
    m1: [subPath('api', 80, { attributes: { discoverable: true } })],
  });
  expect(services.map(({ metadata }) => metadata.name)).toEqual(['api']);
  expect(gatewayRoutes[0]?.backendUrl).toBe('http://api.alice.svc:80');
});

test.each<[Record<string, RoutingEndpoint[]>, string]>([
  [{ 'm1`) || Host(`x': [subPath('e', 80)] }, 'component "m1`) || Host(`x" must be'],
  [{ m1: [subPath('e', 0)] }, 'needs a port from 1 to 65535'],
  [{ m1: [subPath('e', 80), subPath('80', 81, { attributes: { unique: true } })] }, 'the path /wsid/m1/80'],
  [
    { a: [subPath('2', 1, { attributes: { unique: true } })], 'a-1': [subPath('e', 2)] },
    'the name wsid-a-1-2',
  ],
  [
    { m1: [80, 81].map((port) => subPath('e', port, { attributes: { discoverable: true } })) },
    'the Service e',
  ],
  [{ m1: Array.from({ length: 501 }, (_, index) => subPath(`e${index}`, index + 1)) }, 'at most 500'],
])('refuses case %#', (endpoints, message) => {
  expect(() => plan(endpoints)).toThrow(message);
});

test('no name can alter a Traefik rule', () => {
  const plain = fc.stringMatching(/^[a-z0-9]{1,4}$/);
  const syntax = fc.constantFrom(
    '`) || PathPrefix(`/',
    '`',
    '\n',
    '/../',
    '{{ env "X" }}',
    ': ',
    '#',
    '@file',
    '%2f',
    'İ',
  );
  const hostile = fc
    .array(fc.oneof(plain, syntax, fc.string()), { maxLength: 3 })
    .map((parts) => parts.join(''));
  const name = fc.oneof({ arbitrary: plain, weight: 3 }, hostile);
  const endpoint = fc
    .tuple(fc.oneof(plain, hostile), fc.integer({ min: 1, max: 65_535 }), hostile, fc.boolean(), fc.boolean())
    .map(([text, port, path, unique, discoverable]) =>
      subPath(text, port, { path, attributes: { unique, discoverable } }),
    );
  const outcomes = { served: 0, refused: 0 };
  const property = fc.property(
    name,
    name,
    fc.array(endpoint, { minLength: 1, maxLength: 3 }),
    (id, component, endpoints) => {
      let yaml: string;
      try {
        yaml = traefikYaml(plan({ [component]: endpoints }, { id }).gatewayRoutes);
      } catch (error) {
        if (!(error instanceof InvalidRoutingError)) throw error;
        outcomes.refused++;
        return;
      }
      outcomes.served++;
      expect(yaml).not.toContain('{{');
      const { routers, services, middlewares } = parse(yaml).http;
      expect(Object.keys(routers).length).toBeGreaterThan(0);
      for (const key of Object.keys(routers)) {
        const [, prefix, ...segments] =
          /^PathPrefix\(`(\/([a-z0-9-]+)\/([a-z0-9-]+)\/[a-z0-9-]+)`\)$/.exec(routers[key].rule) ?? [];
        expect(segments).toEqual([id, component]);
        expect(key).toMatch(/^[a-z0-9-]+$/);
        expect(middlewares[key]).toEqual({ stripPrefix: { prefixes: [prefix] } });
        expect(services[key].loadBalancer.servers[0].url).toMatch(/^http:\/\/[a-z0-9-]+\.alice\.svc:\d+$/);
      }
    },
  );
  fc.assert(property, { seed: 8, numRuns: 200 });
  expect(Math.min(outcomes.served, outcomes.refused)).toBeGreaterThan(40);
});
