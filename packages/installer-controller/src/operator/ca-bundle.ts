import { CustomResourceDefinition } from '@evenkeel/runtime';
import { type BundleObject, recordAt } from '../bundle/bundle';
import { isA } from '../install/known-kinds';

/**
 * Older CRDs hold a blank line where a CA will be injected. The API server does not establish such a CRD,
 * and repairing the field would undo the injection.
 */
export function withoutPlaceholderCa(object: BundleObject): BundleObject {
  if (!isA(CustomResourceDefinition, object.manifest)) return object;
  const spec = recordAt(object.manifest, 'spec');
  const [conversion, webhook] = [recordAt(spec, 'conversion'), recordAt(spec, 'conversion', 'webhook')];
  const { caBundle, ...clientConfig } = recordAt(webhook, 'clientConfig');
  if (typeof caBundle !== 'string' || Buffer.from(caBundle, 'base64').toString().trim() !== '') return object;
  const manifest = {
    ...object.manifest,
    spec: { ...spec, conversion: { ...conversion, webhook: { ...webhook, clientConfig } } },
  };
  return { ...object, manifest };
}
