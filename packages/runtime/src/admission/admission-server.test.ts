import { once } from 'node:events';
import * as https from 'node:https';
import { text } from 'node:stream/consumers';
import { ConfigMap, Secret } from '../kind/built-in';
import { defineKind } from '../kind/define-kind';
import { Type } from '../kind/schema-types';
import { createManager } from '../manager/manager';
import { selfSigned } from '../kubeconfig/certificates.fixture';
import { recordingLogger } from '../client/scripted-transport.fixture';
import { defineMutator, defineValidator, DeniedError } from './webhook';

let manager, pair;
afterEach(() => manager.stop());

async function serve(webhook, more = {}) {
  pair = await selfSigned('first');
  const logger = recordingLogger();
  // No test here lets a request reach this server.
  const kubeConfig = {
    getCurrentCluster: () => ({ name: 'none', server: 'https://127.0.0.1:0' }),
    getCurrentUser: () => null,
  };
  const admission = { webhooks: [webhook], address: '127.0.0.1:0', tls: async () => pair, ...more };
  manager = createManager({
    controllers: [],
    kubeConfig,
    logger,
    admission,
    timing: { recheckInterval: 10 },
  });
  await manager.start();
  return logger.lines;
}

async function post(body, options = {}) {
  const url = `https://127.0.0.1:${manager.ports.admission}/test.example.dev`;
  const request = https.request(url, {
    method: 'POST',
    ca: pair.cert,
    agent: false,
    headers: { 'content-type': 'application/json' },
    ...options,
  });
  const [response] = await once(request.end(body), 'response');
  return { status: response.statusCode, text: await text(response) };
}

const reviewOf = (fields = {}, request = {}) =>
  JSON.stringify({
    apiVersion: 'admission.k8s.io/v1',
    kind: 'AdmissionReview',
    request: {
      uid: 'review-1',
      operation: 'CREATE',
      resource: { group: '', version: 'v1', resource: 'configmaps' },
      userInfo: { username: 'developer' },
      object: ConfigMap.manifest({ metadata: { name: 'a' }, ...fields }),
      oldObject: null,
      ...request,
    },
  });
const verdictOn = async (...review) => JSON.parse((await post(reviewOf(...review))).text).response;
const validator = (validate) => defineValidator({ name: 'test.example.dev', for: ConfigMap, validate });
const mutator = (mutate) => defineMutator({ name: 'test.example.dev', for: ConfigMap, mutate });

it("answers a denial with 200, the request's uid, the reason and the warnings", async () => {
  await serve(
    validator(({ user }, { warn }) => {
      warn('two\nlines');
      throw new DeniedError(`not for ${user.username}`);
    }),
  );
  const { status, text } = await post(reviewOf());
  expect([status, JSON.parse(text)]).toEqual([
    200,
    {
      apiVersion: 'admission.k8s.io/v1',
      kind: 'AdmissionReview',
      response: {
        uid: 'review-1',
        allowed: false,
        status: { code: 403, message: 'not for developer' },
        warnings: ['two lines'],
      },
    },
  ]);
});

it('patches only what the handler changed, and leaves fields that it does not know', async () => {
  await serve(
    mutator(({ object }) => ({ ...object, data: { ...object.data, 'a/b~c': 'new', old: undefined } })),
  );
  const { patch, patchType } = await verdictOn({ data: { old: '1' }, unknown: { id: 2 ** 60 } });
  expect([patchType, JSON.parse(atob(patch))]).toEqual([
    'JSONPatch',
    [
      { op: 'remove', path: '/data/old' },
      { op: 'add', path: '/data/a~1b~0c', value: 'new' },
    ],
  ]);
});

it.each([
  ['a mutator that changes nothing', mutator(({ object }) => ({ ...object }))],
  ['a validator that returns an object', validator(({ object }) => ({ ...object, data: { a: '1' } }))],
])('sends no patch for %s', async (_, webhook) => {
  await serve(webhook);
  expect(await verdictOn()).toEqual({ uid: 'review-1', allowed: true });
});

it.each([
  ['changes the object in place', ({ object }) => void (object.metadata.name = 'b'), /read.only/],
  [
    'reads what it did not declare',
    (_, { client }) => client.get(Secret, { namespace: 'a', name: 'b' }),
    /declare `access: \[\{ kind: Secret/,
  ],
])('refuses when a handler %s, and keeps the cause for the log', async (_, mutate, cause) => {
  const logs = await serve(mutator(mutate));
  expect(await verdictOn()).toMatchObject({
    allowed: false,
    status: { code: 500, message: 'webhook test.example.dev failed; its log has the cause' },
  });
  expect(logs.at(-1).error).toMatch(cause);
});

it('refuses malformed and oversized requests cleanly, and keeps serving', async () => {
  await serve(validator(() => undefined));
  const replies = [
    await post('{'),
    await post('{"kind":"AdmissionReview"}'),
    await post(reviewOf(), { headers: { 'content-type': 'text/plain' } }),
    await post(undefined, { method: 'GET' }),
    await post(' '.repeat(8 * 1024 * 1024)),
  ];
  expect(replies.map(({ status }) => status)).toEqual([400, 400, 415, 405, 413]);

  const deep = JSON.parse(`${'['.repeat(300)}${']'.repeat(300)}`);
  for (const review of [[{}, { object: null }], [{}, { operation: 'DELETE' }], [{ deep }]]) {
    expect(await verdictOn(...review)).toMatchObject({ allowed: false, status: { code: 400 } });
  }
  expect((await verdictOn()).allowed).toBe(true);
});

it("admits what a later release has added only when told to, and never its own kind's unknown version", async () => {
  let isLater = false;
  const refuseAll = validator(() => {
    throw new DeniedError('no');
  });
  await serve(refuseAll, { admitsUnknown: () => isLater });
  const deletion = { operation: 'DELETE' };
  const v2 = { resource: { group: '', version: 'v2', resource: 'configmaps' } };
  expect(await verdictOn({}, deletion)).toMatchObject({ allowed: false });
  isLater = true;
  expect(await verdictOn({}, deletion)).toMatchObject({ allowed: true });
  expect(await verdictOn({}, v2)).toMatchObject({ allowed: false });
  expect(await verdictOn()).toMatchObject({ allowed: false, status: { message: 'no' } });
});

it('gives new connections a rotated certificate without a restart', async () => {
  await serve(validator(() => undefined));
  pair = await selfSigned('second');
  let reply;
  while (!reply) reply = await post(reviewOf()).catch(() => undefined);
  expect(reply.status).toBe(200);
});

it('finishes a request that is under way when it stops', async () => {
  let stopped;
  await serve(
    validator(async () => {
      stopped = manager.stop();
      while (
        await post('{').then(
          () => true,
          () => false,
        )
      );
    }),
  );
  expect((await verdictOn()).allowed).toBe(true);
  await stopped;
});

describe('for a kind with versions', () => {
  const Site = defineKind({
    ...{ group: 'example.dev', version: 'v2', kind: 'Site' },
    schema: Type.Object({ spec: Type.Object({ url: Type.String(), port: Type.Integer({ default: 80 }) }) }),
    versions: {
      v1: {
        schema: Type.Object({
          spec: Type.Object({ link: Type.String(), at: Type.Optional(Type.Integer()) }),
        }),
        toStored: ({ spec }) => ({ spec: { url: new URL(spec.link).href, port: spec.at } }),
        fromStored: ({ spec }) => ({ spec: { link: spec.url, at: spec.port } }),
      },
    },
  });
  const old = (spec) => Site.versions.v1.manifest({ metadata: { name: 'a' }, spec });
  const resource = { group: 'example.dev', version: 'v1', resource: 'sites' };
  const mutate = ({ object }) => ({ ...object, spec: { ...object.spec, port: object.spec.port + 1 } });
  const serveSite = () =>
    serve(defineMutator({ name: 'test.example.dev', for: Site, mutate }), { converts: [Site] });
  const converted = async (objects, desiredAPIVersion = Site.apiVersion) => {
    const review = { kind: 'ConversionReview', request: { uid: 'review-1', desiredAPIVersion, objects } };
    return JSON.parse((await post(JSON.stringify(review), { path: '/convert' })).text).response;
  };

  it('patches the version that was sent, and only where the mutator changed it', async () => {
    await serveSite();
    const { patch } = await verdictOn({}, { resource, object: old({ link: 'HTTP://A.TEST' }) });
    expect(JSON.parse(atob(patch))).toEqual([{ op: 'add', path: '/spec/at', value: 81 }]);
  });

  it('tells the user why an object cannot be converted', async () => {
    await serveSite();
    expect(await verdictOn({}, { resource, object: old({ link: 'nonsense' }) })).toMatchObject({
      allowed: false,
      status: { code: 422, message: expect.stringMatching(/^cannot convert Site a .*Invalid URL/) },
    });
  });

  it('answers a ConversionReview, and stores no rounded number', async () => {
    await serveSite();
    expect(await converted([old({ link: 'http://a.test/' })])).toEqual({
      uid: 'review-1',
      result: { status: 'Success' },
      convertedObjects: [Site.manifest({ metadata: { name: 'a' }, spec: { url: 'http://a.test/' } })],
    });
    for (const [object, cause] of [
      [old({ link: 'http://a.test/', at: 2 ** 60 }), 'spec.at holds an integer beyond 2^53'],
      [{ ...old({}), apiVersion: 'example.dev/v3' }, 'does not know Site in example.dev/v3'],
      [7, 'expected objects'],
    ])
      expect((await converted([object])).result).toEqual({
        status: 'Failure',
        message: expect.stringContaining(cause),
      });
  });
});
