import { BlockList } from 'node:net';
import { ipFamilyOf, isCidr } from './checks';

/** Whether a CIDR holds an address, or all of another CIDR. */
export function cidrHolds(outer: string, inner: string): boolean {
  const plain = (text: string): string[] => text.replace(/\b0+(?=\d)/g, '').split('/');
  const [[network = '', bits], [address = '', innerBits = Infinity]] = [plain(outer), plain(inner)];
  const family = ipFamilyOf(network);
  if (!isCidr(outer) || family !== ipFamilyOf(address) || Number(innerBits) < Number(bits)) return false;
  const [list, type] = [new BlockList(), family === 'IPv4' ? 'ipv4' : 'ipv6'] as const;
  list.addSubnet(network, Number(bits), type);
  return list.check(address, type);
}

export const isUri = (text: string): boolean =>
  !/\p{Cc}|^[^?]*%(?![\da-f]{2})|^[^/]+\/\/[^/?]*( |:[^/?@\]]*[^\d/?@\]][^/?@\]]*([/?]|$))/iu.test(text) &&
  /^(\/|\*$|[a-z][a-z\d+.-]*:)/i.test(text);
