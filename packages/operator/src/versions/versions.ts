import {
  type Controllers,
  CustomResourceDefinition,
  defineView,
  type HealthCheck,
  Pod,
  type PodTemplate,
  type View,
  type Webhook,
} from '@evenkeel/runtime';
import { labelsOf, resourceName } from '@evenkeel/runtime/internal';
import type { OperatorParts } from '../definition/definition';
import { migrationController, switchController, type VersionedCrd } from './controllers';
import {
  type Address,
  type Converter,
  converterLabel,
  type Crd,
  digestOf,
  finalCrd,
  VERSIONS_ANNOTATION,
} from './crd';
import { versionGuard } from './guard';
import { VersionCheck } from './readiness';

/** Those that an operator ships, each with all its versions. */
export function finalCrds({ crds, kinds }: OperatorParts, converter: Converter, address: Address): Crd[] {
  return crds.map((crd) => {
    const kind = kinds.find((one) => resourceName(one) === crd.metadata.name);
    return kind ? finalCrd(kind, converter, address) : crd;
  });
}

/**
 * How a webhook server takes its kinds to a new version with no failed request. The old pods hold the version back,
 * the new ones become ready without it, put it in when they are alone, and migrate the objects.
 */
export class Versions {
  readonly webhooks: readonly Webhook[];
  readonly controllers: Controllers;
  /** The CRDs that call this server. */
  readonly converted: readonly VersionedCrd[];
  private readonly readiness: readonly VersionCheck[];

  /** `subject` is one object that exists for as long as the server does. */
  constructor(parts: OperatorParts, converter: Converter, service: Address, subject: View) {
    const labels = converterLabel(converter);
    const all = parts.kinds.map((kind): VersionedCrd => {
      const name = resourceName(kind);
      const view = defineView(CustomResourceDefinition, { name, labels, keepManagedFields: true });
      return { name, kind, view, wanted: finalCrd(kind, converter, service) };
    });
    const pods = defineView(Pod, {
      namespaces: [converter.namespace],
      labels: labelsOf({ name: converter.operator }),
    });
    this.converted = all.filter(({ wanted }) => digestOf(wanted));
    this.readiness = all.map(
      ({ kind, wanted }, index) => new VersionCheck(`${index}`, subject, kind, wanted),
    );
    this.webhooks = all.length > 0 ? [versionGuard(converter)] : [];
    this.controllers = [
      this.readiness.map(({ controller }) => controller),
      this.converted.map((crd, index) => [
        switchController(`${index}`, subject, crd, pods),
        migrationController(`${index}`, subject, crd),
      ]),
    ];
  }

  /** Tells the pods of this release from older ones. */
  mark(pod: PodTemplate): PodTemplate {
    if (this.converted.length === 0) return pod;
    const digests = this.converted.map(({ wanted }) => digestOf(wanted)).join();
    const annotations = { ...pod.metadata.annotations, [VERSIONS_ANNOTATION]: digests };
    return { ...pod, metadata: { ...pod.metadata, annotations } };
  }

  checks(): HealthCheck[] {
    return this.readiness.map((one) => one.check());
  }

  excuse(check: HealthCheck): HealthCheck {
    return this.readiness.reduce((result, one) => one.excuse(result), check);
  }
}
