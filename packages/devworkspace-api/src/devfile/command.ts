import { type DeepReadonly, type Static, Type } from '@evenkeel/runtime';
import {
  attributes,
  choice,
  discriminator,
  embeddedResource,
  exactlyOneOf,
  flag,
  identifier,
  listOf,
  required,
  text,
  texts,
} from '../fields';
import { variable } from './component';

const presentation = {
  label: text('What an editor calls it.'),
  group: Type.Optional(
    Type.Object({
      kind: required(choice(['build', 'run', 'test', 'debug', 'deploy'], 'What the command is for.')),
      isDefault: flag('Whether it is the first choice of its kind.'),
    }),
  ),
};

const exec = Type.Object({
  ...presentation,
  component: required(text('The container that runs it.')),
  commandLine: required(text('Shell code.')),
  workingDir: text('Where it runs. It may use variables such as $PROJECT_SOURCE.'),
  env: listOf(variable, 'Further environment variables.'),
  hotReloadCapable: flag('Whether it notices source changes without a restart.'),
});
export type ExecCommand = DeepReadonly<Static<typeof exec>>;

export const command = Type.Object(
  {
    id: identifier('Unique among the commands.'),
    attributes,
    commandType: discriminator('Exec', 'Apply', 'Composite', 'Custom'),
    exec: Type.Optional(exec),
    apply: Type.Optional(
      Type.Object({ ...presentation, component: required(text('The component to start.')) }),
    ),
    composite: Type.Optional(
      Type.Object({
        ...presentation,
        commands: texts('The ids of its steps.'),
        parallel: flag('Whether they run at once.'),
      }),
    ),
    custom: Type.Optional(Type.Object({ ...presentation, commandClass: Type.String(), embeddedResource })),
  },
  exactlyOneOf('exec', 'apply', 'composite', 'custom'),
);
/** One entry of a devfile's `commands`. */
export type Command = DeepReadonly<Static<typeof command>>;
