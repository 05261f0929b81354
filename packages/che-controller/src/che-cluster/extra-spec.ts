import { isRecord, messageOf, type ObjectMeta, readYaml, stringAt, valueAt } from '@evenkeel/runtime';
import { CheAnnotation } from './keys';

/** The API server allows 256 KiB of annotations. */
const LIMITS = { documentSize: 256 * 1024, tokens: 50_000, nesting: 64, expandedSize: 2 ** 20 };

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
    const [spec, ...more] = readYaml(text, { limits: LIMITS, isText: () => true });
    if (!isRecord(spec)) throw new TypeError('it is not a map');
    if (more.length > 0) throw new TypeError('it has several documents');
    return {
      ingressAnnotations: textMap(valueAt(spec, 'k8s', 'ingressAnnotations')),
      tlsSecretName: stringAt(spec, 'workspaceDomainEndpoints', 'tlsSecretName'),
    };
  } catch (error) {
    return { problem: `annotation ${CheAnnotation.extraSpec} cannot be read: ${messageOf(error)}` };
  }
}

function textMap(value: unknown): Record<string, string> {
  if (!value) return {};
  const entries = isRecord(value)
    ? Object.entries(value).map(([name, text]) => [name, text ?? ''])
    : undefined;
  if (entries?.every((entry): entry is [string, string] => typeof entry[1] === 'string'))
    return Object.fromEntries(entries);
  throw new TypeError('k8s.ingressAnnotations is not a map of strings');
}
