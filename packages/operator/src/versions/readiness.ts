import {
  type Controller,
  CustomResourceDefinition,
  defineController,
  type DefinedKind,
  defineView,
  type HealthCheck,
  type View,
} from '@evenkeel/runtime';
import { conversionOf, resourceName } from '@evenkeel/runtime/internal';
import { everywhere, TRIAL_INTERVAL } from './controllers';
import { type Crd, digestOf, isHeldBack, versionNames } from './crd';
import { tryConversion } from './trial';

/** Whether this pod may join the Service, as far as one CRD's versions go. */
export class VersionCheck {
  readonly controller: Controller;
  private readonly name: string;
  private problem: string | undefined = 'not checked yet';
  private isHeldBack = false;

  constructor(
    id: string,
    subject: View,
    private readonly kind: DefinedKind,
    wanted: Crd,
  ) {
    const name = (this.name = resourceName(kind));
    const view = defineView(CustomResourceDefinition, { name });
    this.controller = defineController({
      name: `version-check-${id}`,
      for: subject,
      writesStatus: false,
      reads: [view],
      rules: digestOf(wanted) ? [everywhere(kind, ['list'])] : [],
      reconcile: async (_subject, { cache, client, log }) => {
        const live = cache.get(view, { name });
        const isConverted = live?.spec.conversion?.strategy === 'Webhook';
        const unknown = isConverted && versionNames(live).find((one) => !versionNames(wanted).includes(one));
        const held = live && isHeldBack(live, wanted) ? live : undefined;
        // A version that this release drops is still there while the new ones are held back.
        if (held) this.problem = await tryConversion(client, kind, held);
        else this.problem = unknown ? `the CRD has ${unknown}, which this release cannot convert` : undefined;
        this.isHeldBack = held !== undefined;
        if (!this.problem) return undefined;
        log.warn('This release does not fit the cluster', { crd: name, problem: this.problem });
        return held && { requeueAfter: TRIAL_INTERVAL };
      },
    });
  }

  check(): HealthCheck {
    const { name, problem } = this;
    return { name: `versions:${name}`, ok: !problem, ...(problem && { detail: problem }) };
  }

  /** A pod must not wait for what needs it to be ready first: a held-back version, or a list that it has to convert. */
  excuse(check: HealthCheck): HealthCheck {
    const [, cached] = /^cache:(\w+)/.exec(check.name) ?? [];
    if (cached === this.kind.kind && conversionOf(this.kind)) return { ...check, ok: true };
    if (!this.isHeldBack || !check.missingResources) return check;
    const others = check.missingResources.filter((name) => name !== this.name);
    return { ...check, missingResources: others.length > 0 ? others : undefined };
  }
}
