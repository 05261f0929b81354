import { isRecord, messageOf, type ObjectMeta, stringAt, valueAt } from '@evenkeel/runtime';
import { parse } from 'yaml';
import { CheAnnotation } from '../keys';

/** The two settings that v1 has no field for. */
export interface ExtraSpec {
  readonly ingressAnnotations?: Readonly<Record<string, string>>;
  readonly tlsSecretName?: string;
  readonly problem?: string;
}

export function readExtraSpec({ annotations }: ObjectMeta): ExtraSpec {
  const text = annotations?.[CheAnnotation.extraSpec];
  if (!text) return {};
  try {
    // The failsafe schema keeps `3600` and `true` as the text that an annotation needs.
    const spec: unknown = parse(text, { schema: 'failsafe', prettyErrors: false, logLevel: 'error' });
    if (!isRecord(spec)) throw new TypeError('it is not a map');
    return {
      ingressAnnotations: textMap(valueAt(spec, 'k8s', 'ingressAnnotations')),
      tlsSecretName: stringAt(spec, 'workspaceDomainEndpoints', 'tlsSecretName'),
    };
  } catch (error) {
    return { problem: `annotation ${CheAnnotation.extraSpec} cannot be read: ${messageOf(error)}` };
  }
}

function textMap(value: unknown): Record<string, string> {
  if (!value || value === 'null') return {};
  const entries = isRecord(value) ? Object.entries(value) : undefined;
  if (entries?.every((entry): entry is [string, string] => typeof entry[1] === 'string'))
    return Object.fromEntries(entries);
  throw new TypeError('k8s.ingressAnnotations is not a map of strings');
}
