import { BlockList, isIP } from 'node:net';

const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 6 ? 'ipv6' : 'ipv4');

function ranges(...networks: readonly string[]): BlockList {
  const list = new BlockList();
  for (const [address = '', bits] of networks.map((network) => network.split('/'))) {
    list.addSubnet(address, Number(bits), familyOf(address));
  }
  return list;
}

/** Clouds serve the node's credentials here. The third range is the first as NAT64 spells it. */
const LINK_LOCAL = ranges('169.254.0.0/16', 'fe80::/10', '64:ff9b::a9fe:0/112');
/** The same services, at the clouds that keep them outside those ranges. */
const METADATA = ranges('fd00:ec2::/32', 'fd20:ce::254/128', '100.100.100.200/32');
/** Connecting to the unspecified address reaches this host too. */
const LOOPBACK = ranges('127.0.0.0/8', '::1/128', '0.0.0.0/8', '::/128');

/** Throws if an import may not come from this address. IPv4 rules also cover IPv4-mapped IPv6. */
export function checkAddress(scopedAddress: string, allowLoopback: boolean): void {
  const [address = ''] = scopedAddress.split('%');
  const isIn = (list: BlockList): boolean => list.check(address, familyOf(address));
  if (isIP(address) === 0) throw new Error(`${JSON.stringify(address)} is not an IP address`);
  if (isIn(LINK_LOCAL)) throw new Error(`${address} is a link-local address, which imports may not use`);
  if (isIn(METADATA)) throw new Error(`${address} is a cloud metadata address, which imports may not use`);
  if (isIn(LOOPBACK) && !allowLoopback) {
    throw new Error(
      `${address} is a loopback address, which imports may not use unless the administrator allows it`,
    );
  }
}
