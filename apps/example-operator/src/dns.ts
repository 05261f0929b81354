export interface DnsRecord {
  readonly host: string;
  /** An IP address, or another name. */
  readonly target: string;
}

/** The outside service. Both calls may be repeated, which is what makes a crash between two steps harmless. */
export interface Dns {
  readonly put: (id: string, record: DnsRecord, signal: AbortSignal) => Promise<void>;
  readonly remove: (id: string, signal: AbortSignal) => Promise<void>;
}

/** A client for a provider with `PUT` and `DELETE` on `/records/ID`. */
export function dnsAt(origin: string): Dns {
  if (!/^https?:/.test(origin) || !URL.canParse(origin))
    throw new TypeError(`The DNS service needs an http or https URL, not ${JSON.stringify(origin)}`);

  async function send(method: string, id: string, signal: AbortSignal, record?: DnsRecord): Promise<void> {
    const url = new URL(`/records/${encodeURIComponent(id)}`, origin);
    const headers = { 'content-type': 'application/json' };
    const body = record && JSON.stringify(record);
    const response = await fetch(url, { method, headers, body, signal }).catch((cause: unknown) => {
      throw new Error('cannot reach the DNS service', { cause });
    });
    const answer = await response.text();
    const isAlreadyGone = method === 'DELETE' && response.status === 404;
    if (!response.ok && !isAlreadyGone)
      throw new Error(`the DNS service answered ${response.status}: ${answer.slice(0, 200)}`);
  }

  return {
    put: (id, record, signal) => send('PUT', id, signal, record),
    remove: (id, signal) => send('DELETE', id, signal),
  };
}
