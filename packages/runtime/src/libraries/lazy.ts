/* eslint-disable @typescript-eslint/no-require-imports, @typescript-eslint/no-unsafe-return -- Their callers are synchronous, and by default jest has no `import()`. */
import type * as typeBox from '@sinclair/typebox';
import type * as ajv from 'ajv';
import type * as jsonPatch from 'fast-json-patch';
import type * as httpProxyAgent from 'http-proxy-agent';
import type * as httpsProxyAgent from 'https-proxy-agent';
import type * as socksProxyAgent from 'socks-proxy-agent';
import type * as encoding from 'whatwg-encoding';
import type * as winston from 'winston';
import type * as ws from 'ws';
import type * as yaml from 'yaml';
import { once } from './once';

// Each loads on first use. Together they would double the time that an import of the runtime takes.
export const loadAjv = once<typeof ajv>(() => require('ajv'));
export const loadEncoding = once<typeof encoding>(() => require('whatwg-encoding'));
export const loadHttpProxyAgent = once<typeof httpProxyAgent>(() => require('http-proxy-agent'));
export const loadHttpsProxyAgent = once<typeof httpsProxyAgent>(() => require('https-proxy-agent'));
export const loadJsonPatch = once<typeof jsonPatch>(() => require('fast-json-patch'));
export const loadSocksProxyAgent = once<typeof socksProxyAgent>(() => require('socks-proxy-agent'));
export const loadWinston = once<typeof winston>(() => require('winston'));
export const loadWs = once<typeof ws>(() => require('ws'));
export const loadYaml = once<typeof yaml>(() => require('yaml'));
const loadTypeBox = once<typeof typeBox>(() => require('@sinclair/typebox'));

/** TypeBox's builder, which loads when it is first looked at. */
export function lazyTypeBuilder(): typeof typeBox.Type {
  return new Proxy(Object.create(null), {
    get: (_, name) => Reflect.get(loadTypeBox().Type, name),
    has: (_, name) => name in loadTypeBox().Type,
    ownKeys: () => Object.keys(loadTypeBox().Type),
    getOwnPropertyDescriptor(_, name) {
      const descriptor = Object.getOwnPropertyDescriptor(loadTypeBox().Type, name);
      return descriptor && { ...descriptor, configurable: true };
    },
  });
}
