/** The pattern of a DNS label, without anchors, for schemas. */
export const DNS_LABEL = '[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?';

const WHOLE_LABEL = new RegExp(`^${DNS_LABEL}$`);

/** Up to 63 lower-case letters, digits and dashes, as a namespace is named. */
export function isDnsLabel(text: string): boolean {
  return WHOLE_LABEL.test(text);
}

/** Labels joined by dots, as DNS allows them. */
export function isDomainName(text: string): boolean {
  return text.length <= 253 && text.split('.').every(isDnsLabel);
}

/** How most objects are named. Unlike DNS, Kubernetes does not limit the length of each part. */
export const DNS_SUBDOMAIN = /^(?=.{1,253}$)[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$/;
