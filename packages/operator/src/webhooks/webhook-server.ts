import {
  type AdmissionOptions,
  type Controllers,
  CustomResourceDefinition,
  defineView,
  type HealthCheck,
  MutatingWebhookConfiguration,
  Secret,
  Service,
  ValidatingWebhookConfiguration,
} from '@evenkeel/runtime';
import { conversionOf, labelsOf } from '@evenkeel/runtime/internal';
import { certificateController, type CertificateSetup } from '../certificates/certificate-controller';
import type { OperatorParts } from '../definition/definition';
import type { Settings } from '../settings/settings';
import { AS_OPERATOR } from '../versions/ownership';
import { Versions } from '../versions/versions';
import { caPublisher, type Published } from './ca-publisher';
import { LaterRelease } from './later-release';
import { type WebhookNames, webhookNames } from './names';
import { ServedCertificate } from './served-certificate';

/** How long a pod that has been told to stop goes on answering, while the Service's endpoints catch up. */
export const STOP_DELAY_SECONDS = 5;

/** What each replica needs to serve an operator's webhooks, with nothing else installed. */
export class WebhookServer {
  readonly names: WebhookNames;
  readonly admission: AdmissionOptions;
  /** They run on every replica, with no election. */
  readonly controllers: Controllers;
  readonly versions: Versions;
  private readonly certificate = new ServedCertificate();

  private constructor(operator: string, settings: Settings, parts: OperatorParts) {
    this.names = webhookNames(operator, settings.namespace);
    const { service, secret, providedSecret, configuration, hosts } = this.names;
    const namespaces = [settings.namespace];
    const subject = defineView(Service, { namespaces, name: service.name });
    this.versions = new Versions(parts, { operator, namespace: settings.namespace }, service, subject);
    const published: Published[] = [
      { kind: MutatingWebhookConfiguration, name: configuration },
      { kind: ValidatingWebhookConfiguration, name: configuration },
      ...this.versions.converted.map(({ name, view }) => ({
        kind: CustomResourceDefinition,
        name,
        view,
        ...AS_OPERATOR,
      })),
    ];
    const setup: CertificateSetup = {
      for: subject,
      secret: { ...secret, labels: labelsOf({ name: operator }) },
      secretView: defineView(Secret, { namespaces, name: secret.name }),
      provided: [{ ...providedSecret, view: defineView(Secret, { namespaces, name: providedSecret.name }) }],
      hosts,
      lifetimeMs: settings.certificateLifetimeMs,
      registrations: published.map(({ kind, name, view }) => view ?? defineView(kind, { name })),
    };
    const webhooks = [...parts.webhooks, ...this.versions.webhooks];
    const later = new LaterRelease(subject, configuration, webhooks);
    this.controllers = [
      certificateController(setup),
      caPublisher(setup, published, this.certificate),
      later.controller,
      this.versions.controllers,
    ];
    this.admission = {
      webhooks,
      admitsUnknown: later.admitsUnknown,
      converts: parts.kinds,
      address: settings.webhookAddress,
      tls: this.certificate.current,
      stopDelay: `${STOP_DELAY_SECONDS}s`,
    };
  }

  /** Undefined for an operator that has nothing to serve. */
  static of(operator: string, settings: Settings, parts: OperatorParts): WebhookServer | undefined {
    const isNeeded = parts.webhooks.length > 0 || parts.kinds.some(conversionOf);
    return isNeeded ? new WebhookServer(operator, settings, parts) : undefined;
  }

  checks(): HealthCheck[] {
    const ok = this.certificate.isTrusted;
    const detail = `waiting for a certificate, which needs the Service ${this.names.service.name}`;
    return [{ name: 'webhook-certificate', ok, ...(!ok && { detail }) }, ...this.versions.checks()];
  }
}
