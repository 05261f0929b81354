/** Epoch milliseconds as a Kubernetes `Time`, which keeps whole seconds. */
export function formatTime(epochMs: number): string {
  return new Date(epochMs).toISOString().replace(/\.\d+Z$/, 'Z');
}

/** Epoch milliseconds as a `MicroTime`, which must have exactly six fractional digits. */
export function formatMicroTime(epochMs: number): string {
  return new Date(epochMs).toISOString().replace('Z', '000Z');
}
