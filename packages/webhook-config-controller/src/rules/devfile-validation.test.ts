import { checkDevfile, checkMergeTargets } from './devfile-validation';
import { unsupportedFeatureWarning } from './unsupported-features';

const git = (remotes, remote?) => ({ name: 'p', git: { remotes, checkoutFrom: { remote } } });
const commands = [
  { id: 'run', exec: {} },
  { id: 'init', apply: {} },
  { id: 'both', composite: { commands: ['run', 'init'] } },
  { id: 'runs', composite: { commands: ['RUN', 'unknown'] } },
];

it('accepts events whose commands fit, in any case', () => {
  expect(() =>
    checkDevfile({
      commands,
      events: { preStart: ['INIT'], postStart: ['run', 'runs'] },
      projects: [git({ a: '', b: '' }, 'b')],
    }),
  ).not.toThrow();
});

it('lists the problems of each group', () => {
  const template = {
    commands,
    events: { preStart: ['nope', 'run'], preStop: ['both'] },
    starterProjects: [git({ a: '', b: '' })],
  };
  expect(() => checkDevfile(template)).toThrow(
    [
      '\n2 errors occurred:',
      '\t* preStart type events are invalid: ',
      'nope does not map to a valid devfile command',
      'run should either map to an apply command or a composite command with apply commands',
      '\t* preStop type events are invalid: ',
      'both should either map to an exec command or a composite command with exec commands\n\n',
      '1 error occurred:',
      '\t* starterProject p should have one remote only\n\n\n',
    ].join('\n'),
  );
});

it.each([
  [{ projects: [git({})] }, 'project p should have at least one remote'],
  [
    { dependentProjects: [git({ a: '', b: '' })] },
    'project p has more than one remote defined, but has no checkoutfrom remote defined',
  ],
  [
    { starterProjects: [git({ a: '' }, 'constructor')] },
    'unable to find the checkout remote constructor in the remotes for starterProject p',
  ],
])('refuses %j', (template, message) => {
  expect(() => checkDevfile(template)).toThrow(message);
});

it('allows one merge target only', () => {
  const target = (name, value) => ({
    name,
    container: {},
    attributes: { 'controller.devfile.io/merge-contribution': value },
  });
  expect(() => checkMergeTargets({ components: [target('a', true), target('b', false)] })).not.toThrow();
  expect(() => checkMergeTargets({ components: [target('a', true), target('b', 'true')] })).toThrow(
    /following 2 components .*: a, b$/,
  );
  expect(() => checkMergeTargets({ components: [target('a', 'perhaps')] })).toThrow(
    'attribute on component a as true or false',
  );
});

it('warns once of the unsupported features that an edit adds', () => {
  const before = { components: [{ name: 'old', image: {} }] };
  const after = {
    components: [
      ...before.components,
      { name: 'b', image: {} },
      { name: 'a', image: {} },
      { name: 'c', container: { dedicatedPod: true } },
    ],
    events: { postStop: ['tidy'] },
  };
  expect(unsupportedFeatureWarning(before, after)).toMatch(
    /no effect: components\[\].container.dedicatedPod, used by components: c; components\[\].image, used by components: a, b; events.postStop: tidy$/,
  );
  expect(unsupportedFeatureWarning(after, after)).toBeUndefined();
});
