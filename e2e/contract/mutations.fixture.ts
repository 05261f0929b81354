import { isRecord } from '@evenkeel/runtime';
import { kindId, kubernetesTypes } from '@evenkeel/runtime/internal';
import fc from 'fast-check';
import { SAMPLES } from './manifests.fixture';

const { kinds, types } = kubernetesTypes();

const WORDS = [
  ...['', 'a', 'other', 'Web', 'my_app', 'my app', 'my.app', '-a', 'a-', '8080', '*', '..', 'None', 'Always'],
  ...[
    '/data',
    'a/b',
    '../up',
    'example.dev/a',
    'a:b',
    'a=b',
    '10.0.0.1',
    '10.0.0.0/33',
    'https://example.dev',
  ],
  ...['a'.repeat(16), 'a'.repeat(64), 'a'.repeat(254), '0 0 * * * *', '@daily'],
];
const NUMBERS = [-1, 0, 1, 2, 100, 101, 644, 3601, 65536, 2 ** 31 - 1];
const SCALARS = {
  boolean: [true, false],
  int32: NUMBERS,
  int64: [...NUMBERS, 2 ** 32],
  double: [-1, 0, 0.5],
  byte: ['', 'YQ==', 'e30='],
  'meta.v1.Time': ['2031-01-01T00:00:00Z', '2031-01-01T02:00:00.5+02:00'],
  'meta.v1.MicroTime': ['2031-01-01T00:00:00.123456Z'],
  'util.intstr.IntOrString': [
    -1,
    0,
    1,
    80,
    65536,
    '',
    '1',
    '8080',
    '0%',
    '10%',
    '150%',
    'http',
    'HTTP',
    'a'.repeat(16),
  ],
  'api.resource.Quantity': ['0', '-1', '1m', '1.5', '3', '3Mi', '1Gi', '100Ti'],
};
const ILL_TYPED = [
  'text',
  '1GB',
  '2031-01-01',
  '2031-01-01T00:00:00.000Z',
  7,
  1.5,
  2 ** 40,
  true,
  ['a'],
  { a: 'b' },
];
/** The server's own, and what chooses the request's path. */
const NOT_MUTATED =
  /^(apiVersion|kind|status|metadata\.(namespace|uid|resourceVersion|managedFields|selfLink|generation|creationTimestamp|deletion.*))$/;

const factsOf = (field) => (typeof field === 'string' ? { type: field } : field);
const inner = ({ type, ...facts }) => ({ enum: facts.enum, type: type.slice(0, -2) });
const fieldsOf = ({ type }) => types[type.replace(/(JSONSchemaProps)Or\w+/, '$1')]?.fields;

/** Each value in a manifest, and each field that its structs lack. */
function sitesIn(value, facts, path = []) {
  if (NOT_MUTATED.test(path.join('.'))) return [];
  const [fields, site] = [fieldsOf(facts), { value, facts, path }];
  if (value === undefined) return [site];
  const children = fields
    ? Object.entries(fields).map(([name, field]) => [name, factsOf(field)])
    : Object.keys(/[\]}]$/.test(facts.type) ? value : {}).map((key) => [
        Array.isArray(value) ? Number(key) : key,
        inner(facts),
      ]);
  return [site, ...children.flatMap(([step, its]) => sitesIn(value[step], its, [...path, step]))];
}

const SITES = SAMPLES.map(({ kind, manifest }) =>
  sitesIn(manifest, { type: kinds[kindId(kind)] })
    .slice(1)
    .filter(({ path }) => path.join() !== 'metadata'),
);
const SET = SITES.flat().filter(({ value }) => value !== undefined);

/** A large sample is picked more often, but every kind has its turn. */
const TURNS = SITES.flatMap((sites, index) => Array(Math.ceil(sites.length / 40)).fill(index));

/** One change of a word: a slip of the finger, or a near miss. */
function slips(text: string, pick) {
  const at = pick([...Array(text.length + 1).keys()]);
  const edit = (insert, remove) => text.slice(0, at) + insert + text.slice(at + remove);
  return [text.toUpperCase(), text.toLowerCase(), edit('', 1), edit(pick([...'_. /:-*0xX']), 0), `${text}s`];
}

/** Some value of the right type. It is often one that is valid elsewhere. */
function valueFor(site, pick, depth = 0) {
  const { facts, value, path } = site;
  const below = (its, step) => valueFor({ facts: its, path: [...path, step] }, pick, depth + 1);
  const alike = SET.filter((other) => other.facts.type === facts.type);
  const namesakes = alike.filter((other) => other.path.findLast(isNaN) === path.findLast(isNaN));
  const borrowed = (sites) => (sites.length > 0 ? [() => pick(sites).value] : []);
  const [fields, isList, isMap] = [fieldsOf(facts), facts.type.endsWith('[]'), facts.type.endsWith('{}')];
  const choices = borrowed(namesakes);
  if (isList) {
    choices.push(
      () => [],
      () => [...(value ?? []), below(inner(facts), 0)],
    );
    if (value) choices.push(() => [...value, pick(value)]);
  } else if (isMap) {
    const [key = 'cpu', entry = below(inner(facts), key)] = Object.entries(value ?? {})[0] ?? [];
    choices.push(
      () => ({}),
      () => ({ ...value, [pick(WORDS)]: entry }),
      () => ({ ...value, [pick(slips(key, pick))]: entry }),
    );
  } else if (fields) {
    const some = Object.entries(fields).filter(
      ([, field]) => field.required || (depth < 2 && pick([0, 0, 0, 1])),
    );
    choices.push(
      ...borrowed(alike),
      () => ({}),
      () => Object.fromEntries(some.map(([name, field]) => [name, below(factsOf(field), name)])),
    );
  } else if (SCALARS[facts.type]) {
    choices.push(
      () => pick(SCALARS[facts.type]),
      () => pick(SCALARS[facts.type]),
    );
  } else {
    choices.push(
      () => pick(WORDS),
      () => pick(facts.enum ?? WORDS),
      () => pick(slips(String(value ?? pick(facts.enum ?? WORDS)), pick)),
    );
  }
  return pick(choices)();
}

function withValue(root, [step, ...rest], value) {
  const child = rest.length > 0 ? withValue(root[step], rest, value) : value;
  if (!Array.isArray(root)) return { ...root, [step]: child };
  return child === undefined ? root.toSpliced(step, 1) : root.with(step, child);
}

function mutation(random) {
  const pick = (choices) => choices[random.next().value % choices.length];
  const index = pick(TURNS);
  const sample = SAMPLES[index];
  // A struct lacks far more fields than it has, and most mistakes are in those that it has.
  const isSet = pick([true, true, false]);
  const candidates = SITES[index].filter(({ value }) => (value !== undefined) === isSet || sample.isReview);
  const site = pick(candidates);
  const isWellTyped = pick([...Array(10).keys()]) > 0;
  const misspelt = isRecord(site.value) && fieldsOf(site.facts) ? [{ ...site.value, nmae: 'a' }] : ILL_TYPED;
  const isRemoved = isSet && pick([0, 0, 0, 0, 1]);
  const value = isWellTyped ? (isRemoved ? undefined : valueFor(site, pick)) : pick(misspelt);
  const verb = sample.isReview ? 'create' : pick(['create', 'create', 'patch', 'apply']);
  const manifest = JSON.parse(JSON.stringify(withValue(sample.manifest, site.path, value)));
  const summary = `${verb} ${sample.kind.kind}#${index} ${site.path.join('.')} = ${JSON.stringify(value)}`;
  return { sample, verb, manifest, isWellTyped, summary };
}

/** Manifests in which one field is changed, added or removed. */
export function mutationsOf(seed: number, count: number) {
  const seeds = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: count });
  function* numbersFrom(state) {
    for (;;) yield (state = (state * 48271 + 1) % 2147483647) >> 8;
  }
  return seeds.map((own) => mutation(numbersFrom(own)));
}
