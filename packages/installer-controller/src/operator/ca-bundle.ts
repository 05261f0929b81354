import { CustomResourceDefinition, stringAt } from '@evenkeel/runtime';
import { type BundleObject, patched } from '../bundle/bundle';
import { isA } from '../install/known-kinds';

/**
 * Older CRDs hold a blank line where a CA will be injected. The API server does not establish such a CRD,
 * and repairing the field would undo the injection.
 */
export function withoutPlaceholderCa(object: BundleObject): BundleObject {
  if (!isA(CustomResourceDefinition, object.manifest)) return object;
  const caBundle = stringAt(object.manifest, 'spec', 'conversion', 'webhook', 'clientConfig', 'caBundle');
  if (caBundle === undefined || Buffer.from(caBundle, 'base64').toString().trim() !== '') return object;
  return patched(object, { spec: { conversion: { webhook: { clientConfig: { caBundle: null } } } } });
}
