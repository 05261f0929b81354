/** Up to 63 lower-case letters, digits and dashes, as a namespace is named. */
export function isDnsLabel(text: string): boolean {
  return /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/.test(text);
}
