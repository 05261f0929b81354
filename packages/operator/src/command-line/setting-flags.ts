import { isList, stringAt, valueAt } from '@evenkeel/runtime';
import type { TObject } from '@sinclair/typebox';
import { type Command, Option } from 'commander';
import type { DefinedOperator } from '../definition/defined-operator';
import { COMMON_GROUPS } from '../settings/common';
import { choicesOf, flagNameOf, parserOf, typeOf, variableNameOf } from '../settings/text-form';

/** Stands for a pod's namespace, where `--help` shows a default. */
const POD = "the pod's";

function show(value: unknown): string {
  return typeof value === 'string' ? value : isList(value) ? value.join() || 'none' : JSON.stringify(value);
}

function describe<Schema extends TObject>(operator: DefinedOperator<Schema>, key: string): string {
  const schema = operator.properties[key];
  const [inPod, outside] = [POD, undefined].map(
    (namespace) => operator.defaults({}, {}, namespace)[key] ?? valueAt(schema, 'default'),
  );
  const where = inPod === POD ? '' : ' in a pod';
  const fallback =
    show(inPod) === show(outside) ? show(inPod) : `${show(inPod)}${where}, else ${show(outside)}`;
  const isRequired = operator.definition.options?.required?.includes(key);
  const notes = [
    choicesOf(schema).length > 0 && `one of: ${choicesOf(schema).join(', ')}`,
    inPod === undefined ? isRequired && 'required' : `default: ${fallback}`,
  ].filter(Boolean);
  return [stringAt(schema, 'description'), notes.length > 0 && `(${notes.join('; ')})`]
    .filter(Boolean)
    .join(' ');
}

function valueNameOf(schema: unknown): string {
  const type = typeOf(schema);
  if (type === 'boolean') return '[bool]';
  return `<${stringAt(schema, 'format') ?? (type === 'array' ? 'list' : type === 'string' ? 'text' : 'number')}>`;
}

/** Gives the command a flag for each of these settings that text can hold. */
export function addSettingFlags<Schema extends TObject>(
  command: Command,
  operator: DefinedOperator<Schema>,
  keys: readonly string[],
): Command {
  for (const key of keys) {
    const schema = operator.properties[key];
    const [flag, parse] = [`--${flagNameOf(key)}`, parserOf(schema)];
    if (command.options.some(({ long }) => long === flag) || flag === '--help' || flag === '--version')
      throw new TypeError(`\`${command.name()}\` has a flag ${flag}; give the option "${key}" another name`);
    if (!parse) continue;
    const option = new Option(`${flag} ${valueNameOf(schema)}`, describe(operator, key)).argParser(parse);
    // Commander would take `--no-proxy` for the opposite of `--proxy`.
    command.addOption(Object.assign(option, { negate: false, attributeName: () => key }));
  }
  return command;
}

/** The operator's own options, and these groups of the common settings. Call it after the command's own flags. */
export function addAllSettingFlags<Schema extends TObject>(
  command: Command,
  operator: DefinedOperator<Schema>,
  groups: readonly string[] = Object.keys(COMMON_GROUPS),
): Command {
  const { name, definition, configVariable } = operator;
  const own = Object.keys(definition.options?.properties ?? {});
  command
    .optionsGroup('Settings:')
    .option('--config <file>', 'settings in YAML or JSON; a flag outranks them');
  addSettingFlags(command, operator, own);
  for (const [heading, settings] of Object.entries(COMMON_GROUPS)) {
    if (groups.includes(heading))
      addSettingFlags(command.optionsGroup(heading), operator, Object.keys(settings));
  }
  const fileOnly = own.filter((key) => !parserOf(operator.properties[key]));
  return command.addHelpText(
    'after',
    [
      '\nA setting such as --log-level is also the key logLevel of the config file,',
      `and the variable ${variableNameOf(name, 'logLevel')}. ${configVariable} holds the file's text.`,
      ...(fileOnly.length > 0 ? [`Only in the config file: ${fileOnly.join(', ')}.`] : []),
    ].join('\n'),
  );
}
