/* eslint-disable @typescript-eslint/no-require-imports, @typescript-eslint/no-unsafe-assignment -- These paths have no types of their own. */
// What the runtime uses of prom-client. Its index loads ten times as many files, OpenTelemetry's API among them.
import type * as library from 'prom-client';

export const Counter: typeof library.Counter = require('prom-client/lib/counter');
export const Gauge: typeof library.Gauge = require('prom-client/lib/gauge');
export const Histogram: typeof library.Histogram = require('prom-client/lib/histogram');
export const Registry: typeof library.Registry = require('prom-client/lib/registry');
const generators: Pick<typeof library, 'exponentialBuckets'> = require('prom-client/lib/bucketGenerators');
export const { exponentialBuckets } = generators;
