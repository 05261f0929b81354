import { BlockList, isIP } from 'node:net';

export interface ProxySettings {
  readonly httpProxy?: string;
  readonly httpsProxy?: string;
  readonly noProxy?: string;
}

export const hostOf = (url: URL): string => url.hostname.replace(/^\[|\]$/g, '');

function inRange(address: string, cidr: string): boolean {
  const [network = '', bits] = cidr.split('/');
  const version = isIP(address);
  const prefix = Number(bits);
  if (version === 0 || isIP(network) !== version || !(prefix >= 0 && prefix <= (version === 4 ? 32 : 128)))
    return false;
  const family = version === 4 ? 'ipv4' : 'ipv6';
  const range = new BlockList();
  range.addSubnet(network, prefix, family);
  return range.check(address, family);
}

function isExempt(host: string, port: string, entry: string): boolean {
  if (entry === '*') return true;
  if (entry.includes('/')) return inRange(host, entry);
  const name = entry.replace(new RegExp(`:${port}$`), '').replace(/^\[|\]$/g, '');
  if (/^\*?\./.test(name)) return host.endsWith(name.replace('*', ''));
  return host === entry || host === name || host.endsWith(`.${name}`);
}

/** What `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY` say, in either case. */
export function proxySettingsIn(variables: Readonly<Record<string, string | undefined>>): ProxySettings {
  const read = (name: string): string | undefined =>
    [variables[name], variables[name.toLowerCase()]].find(Boolean);
  return { httpProxy: read('HTTP_PROXY'), httpsProxy: read('HTTPS_PROXY'), noProxy: read('NO_PROXY') };
}

/**
 * The proxy for a URL, by Go's rules: loopback is never proxied, and `noProxy` may hold the CIDR ranges
 * that clusters put there.
 */
export function proxyFor(
  url: URL,
  { httpProxy, httpsProxy, noProxy = '' }: ProxySettings = {},
): URL | undefined {
  const secure = url.protocol === 'https:';
  const proxy = (secure ? httpsProxy : httpProxy)?.trim();
  const port = url.port || (secure ? '443' : '80');
  const exemptions = ['localhost', '127.0.0.0/8', '::1/128', ...noProxy.toLowerCase().split(',')];
  if (!proxy || exemptions.some((entry) => entry.trim() && isExempt(hostOf(url), port, entry.trim())))
    return undefined;
  const text = proxy.includes('://') ? proxy : `http://${proxy}`;
  // The text may hold a password, so it stays out of the message.
  if (!URL.canParse(text)) throw new Error(`the proxy for ${secure ? 'HTTPS' : 'HTTP'} is not a URL`);
  return new URL(text);
}

/** A kubeconfig's `proxy-url` goes before the environment. */
export function clusterProxy(server: URL, proxyUrl: string | undefined): URL | undefined {
  return proxyUrl ? new URL(proxyUrl) : proxyFor(server, proxySettingsIn(process.env));
}
