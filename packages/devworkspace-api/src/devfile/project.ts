import { type DeepReadonly, type Static, Type } from '@evenkeel/runtime';
import {
  attributes,
  discriminator,
  embeddedResource,
  exactlyOneOf,
  identifier,
  required,
  text,
  textMap,
} from '../fields';

export const gitFields = {
  remotes: required(textMap('URLs by remote name.')),
  checkoutFrom: Type.Optional(
    Type.Object({
      remote: text('The remote to clone. Needed when there are several.'),
      revision: text('A branch, tag or commit. Default: the default branch.'),
    }),
  ),
};

const sourceFields = {
  name: identifier('Unique among all projects.'),
  attributes,
  sourceType: discriminator('Git', 'Zip', 'Custom'),
  git: Type.Optional(Type.Object(gitFields)),
  zip: Type.Optional(Type.Object({ location: text('The URL of the archive.') })),
  custom: Type.Optional(Type.Object({ projectSourceClass: Type.String(), embeddedResource })),
};
const oneSource = exactlyOneOf('git', 'zip', 'custom');

export const project = Type.Object(
  { ...sourceFields, clonePath: text('Its directory under the projects root. Default: its name.') },
  oneSource,
);
/** One entry of a devfile's `projects` or `dependentProjects`. */
export type Project = DeepReadonly<Static<typeof project>>;

export const starterProject = Type.Object(
  {
    ...sourceFields,
    description: text('Shown to whoever picks a starter.'),
    subDir: text('The only directory of the source to keep.'),
  },
  oneSource,
);
/** One entry of a devfile's `starterProjects`. */
export type StarterProject = DeepReadonly<Static<typeof starterProject>>;
