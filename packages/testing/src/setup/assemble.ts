import { Driver, type DriverOptions } from '../driver/driver';
import { History } from '../history/history';
import { ApiServer, type ServerOptions } from '../server/api-server';
import { VirtualClock } from '../time/virtual-clock';
import { addKind, type KindSource, readCrds } from './kinds';

/** The controllers, kinds and webhooks of a test cluster. */
export interface TestClusterOptions extends DriverOptions, ServerOptions {
  /** Served besides the built-in kinds and those of the controllers' required views. */
  readonly kinds?: readonly KindSource[];
  /** YAML or JSON files of CRDs, or folders of them. They outrank the kinds' own schemas. */
  readonly crdFiles?: readonly string[];
  /** Where the virtual clock starts. Default: `2030-01-01T00:00:00Z`. */
  readonly startTime?: string | number | Date;
}

export function assemble(options: TestClusterOptions): Driver {
  const { kinds = [], crdFiles = [], startTime = '2030-01-01T00:00:00Z' } = options;
  const start = new Date(startTime).getTime();
  if (Number.isNaN(start)) throw new RangeError(`startTime is not a time: ${String(startTime)}`);
  const clock = new VirtualClock(start);
  const history = new History();
  const server = new ApiServer(clock, history.logger(), options);
  const driver = new Driver(server, clock, history, options);

  for (const source of [...kinds, ...crdFiles.flatMap(readCrds)]) addKind(server, source);
  for (const { kind, optional } of driver.controllers.flatMap(({ declarations }) => declarations.views)) {
    if (!optional && !server.catalog.serves(kind)) addKind(server, kind);
  }
  return driver;
}
