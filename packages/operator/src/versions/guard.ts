import {
  CustomResourceDefinition,
  defineMutator,
  DeniedError,
  matchesLabels,
  type Webhook,
} from '@evenkeel/runtime';
import {
  type Converter,
  converterLabel,
  type Crd,
  digestOf,
  isMigrated,
  storedKindOf,
  versionNames,
} from './crd';

/** The server would let it go, and from then on refuse every apply to an object that was once written at it. */
function assertNoneDroppedEarly(applied: Crd, live: Crd): void {
  for (const { name, served } of live.spec.versions) {
    if (versionNames(applied).includes(name)) continue;
    if (served)
      throw new DeniedError(
        `${name} is still served; first ship a release in which it has \`served: false\``,
      );
    if (!isMigrated(live))
      throw new DeniedError(`the objects are still being migrated from ${name}; see the operator's log`);
  }
}

/**
 * A CRD is applied at once, but the pods that can convert to its new version come later, or never. So the running
 * pods keep the versions as they are, until the operator itself puts the new ones in.
 */
export function versionGuard(converter: Converter): Webhook {
  const { operator, namespace } = converter;
  const label = converterLabel(converter);
  return defineMutator({
    name: `versions.${operator}.evenkeel.dev`,
    for: CustomResourceDefinition,
    operations: ['UPDATE'],
    objectSelector: label,
    // With no pod running, a release that mends that must still go in.
    failurePolicy: 'Ignore',
    mutate({ object, oldObject: live, user }, { warn }) {
      const isOperator = user.username === `system:serviceaccount:${namespace}:${operator}`;
      const isUninstall = !digestOf(object) && matchesLabels(label, object.metadata.labels);
      // The server itself refuses to drop the stored version.
      if (isOperator || isUninstall || !versionNames(object).includes(storedKindOf(live).version))
        return undefined;
      if (digestOf(live)) assertNoneDroppedEarly(object, live);
      const added = versionNames(object).filter((name) => !versionNames(live).includes(name));
      if (added.length === 0 || !digestOf(object)) return undefined;
      warn(`${live.metadata.name} gets ${added.join(', ')} once ${operator} has rolled out`);
      return { ...object, spec: { ...object.spec, versions: live.spec.versions } };
    },
  });
}
