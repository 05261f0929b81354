import { BlockList, isIP } from 'node:net';

type Variables = Readonly<Record<string, string | undefined>>;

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

/**
 * The proxy that `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` choose for a URL, by Go's rules: loopback
 * is never proxied, and `NO_PROXY` may hold the CIDR ranges that clusters put there.
 */
export function proxyFromEnvironment(url: URL, variables: Variables): string | undefined {
  const read = (name: string): string => [variables[name], variables[name.toLowerCase()]].find(Boolean) ?? '';
  const secure = url.protocol === 'https:';
  const proxy = read(secure ? 'HTTPS_PROXY' : 'HTTP_PROXY');
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const port = url.port || (secure ? '443' : '80');
  const exemptions = ['localhost', '127.0.0.0/8', '::1/128', ...read('NO_PROXY').toLowerCase().split(',')];
  if (!proxy || exemptions.some((entry) => entry.trim() && isExempt(host, port, entry.trim())))
    return undefined;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}

/** A kubeconfig's `proxy-url` goes before the environment. */
export function proxyFor(url: URL, configured: string | undefined): URL | undefined {
  const proxy = configured || proxyFromEnvironment(url, process.env);
  if (!proxy) return undefined;
  // The text may hold a password, so it stays out of the message.
  if (!URL.canParse(proxy)) throw new Error('the proxy in HTTPS_PROXY or HTTP_PROXY is not a URL');
  return new URL(proxy);
}
