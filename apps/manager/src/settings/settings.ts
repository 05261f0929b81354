import type { Flags, Host, Settings as OperatorSettings } from '@evenkeel/operator/internal';
import type { Options } from '../options/options';
import { type FullWiring, operator, wiringOf } from './operator';

export type Settings = OperatorSettings<Options> & FullWiring;

export function resolveSettings(flags: Flags, env: Host['env'], podNamespace?: string): Settings {
  const settings = operator.settings(flags, env, podNamespace);
  return { ...settings, ...wiringOf(settings.options, settings) };
}
