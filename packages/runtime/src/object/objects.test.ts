import fc from 'fast-check';
import { Lease, NetworkPolicy } from '../kind/built-in';
import { seeded } from '../seeded.fixture';
import { isRecord, jsonEqual, jsonHash } from './json';
import { mergePatchBetween } from './merge-patch';
import { fromModel } from '../kind/models';
import { withoutManagedFields } from './object';
import { compareVersions } from './resource-version';

describe('compareVersions', () => {
  it('orders by length, then text, beyond what a float can tell apart', () => {
    expect(compareVersions('9', '10')).toBeLessThan(0);
    expect(compareVersions('9007199254740993', '9007199254740992')).toBeGreaterThan(0);
  });

  it('allows only equality for opaque versions', () => {
    expect([compareVersions('abc', 'abc'), compareVersions('abc', '1'), compareVersions('01', '2')]).toEqual([
      0,
      undefined,
      undefined,
    ]);
  });
});

describe('mergePatchBetween', () => {
  const { record } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, fc.nat(2), fc.array(fc.nat(1), { maxLength: 2 }), tie('record')),
    record: fc.dictionary(fc.constantFrom('a', 'b', 'constructor', '__proto__'), tie('value')),
  }));
  const applyPatch = (target, patch) => {
    if (!isRecord(patch)) return patch;
    const result = new Map(isRecord(target) ? Object.entries(target) : []);
    for (const [key, value] of Object.entries(patch)) {
      if (value === null) result.delete(key);
      else result.set(key, applyPatch(result.get(key), value));
    }
    return Object.fromEntries(result);
  };

  it('turns one object into the other, and is absent when they agree', () => {
    fc.assert(
      fc.property(record, record, (before, after) => {
        const patch = mergePatchBetween(before, after);
        expect(patch === undefined).toBe(jsonEqual(before, after));
        expect(jsonEqual(applyPatch(before, patch ?? {}), after)).toBe(true);
      }),
      seeded(),
    );
  });
});

describe('jsonHash', () => {
  it('keeps its value, since it is stored on objects', () => {
    expect(jsonHash({ b: [1, 2], a: 'x', c: undefined })).toBe('721ef82f2d6c0997bffb7a8ab3f40f8f');
  });
});

describe('fromModel', () => {
  it("restores wire names, but not in users' own keys", () => {
    const model = {
      metadata: { name: 'a', labels: { _from: 'kept' } },
      spec: { ingress: [{ _from: [{}] }] },
    };
    expect(fromModel(NetworkPolicy, model)).toEqual({
      apiVersion: 'networking.k8s.io/v1',
      kind: 'NetworkPolicy',
      metadata: { name: 'a', labels: { _from: 'kept' } },
      spec: { ingress: [{ from: [{}] }] },
    });
  });

  it('writes each date in the format of its field', () => {
    const { metadata, spec } = fromModel(Lease, {
      metadata: { creationTimestamp: new Date(0) },
      spec: { renewTime: new Date(0) },
    });
    expect([metadata.creationTimestamp, spec.renewTime]).toEqual([
      '1970-01-01T00:00:00Z',
      '1970-01-01T00:00:00.000000Z',
    ]);
  });
});

it('keeps a field named __proto__ as data while it drops managedFields', () => {
  const text = (metadata) => `{"metadata":${metadata},"__proto__":{"status":"forged"}}`;
  const object = withoutManagedFields(JSON.parse(text('{"managedFields":[]}')));
  expect([object.status, JSON.stringify(object)]).toEqual([undefined, text('{}')]);
});
