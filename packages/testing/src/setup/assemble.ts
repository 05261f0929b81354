import { type Controllers, rbacFor, type Webhook } from '@evenkeel/runtime';
import { conversionOf, resourceName } from '@evenkeel/runtime/internal';
import { Driver, type DriverOptions, MANAGER_USER } from '../driver/driver';
import { History } from '../history/history';
import { ApiServer, type ServerOptions } from '../server/api-server';
import { VirtualClock } from '../time/virtual-clock';
import { addKind, type KindSource, readCrds } from './kinds';

/** What `defineOperator` returns. */
export interface OperatorUnderTest {
  parts(): {
    readonly controllers: Controllers;
    readonly webhooks: readonly Webhook[];
    readonly crds: readonly KindSource[];
    /** Those of the CRDs that come from `defineKind`. */
    readonly kinds: readonly KindSource[];
  };
}

/** The controllers, kinds and webhooks of a test cluster. */
export interface TestClusterOptions extends DriverOptions, ServerOptions {
  /** Brings its controllers, webhooks and CRDs. The other options add to them. */
  readonly operator?: OperatorUnderTest;
  /** Served besides the built-in kinds and those of the controllers' required views. */
  readonly kinds?: readonly KindSource[];
  /** YAML or JSON files of CRDs, or folders of them. They outrank the kinds' own schemas. */
  readonly crdFiles?: readonly string[];
  /** Where the virtual clock starts. Default: `2030-01-01T00:00:00Z`. */
  readonly startTime?: string | number | Date;
}

function withOperator({ operator, ...options }: TestClusterOptions): TestClusterOptions {
  if (!operator) return options;
  const { controllers: others = [], webhooks = [], kinds = [] } = options;
  const parts = operator.parts();
  return {
    ...options,
    // Made anew at each restart, as a process would.
    controllers: () => [operator.parts().controllers, typeof others === 'function' ? others() : others],
    webhooks: [...parts.webhooks, ...webhooks],
    kinds: [...parts.crds, ...parts.kinds, ...kinds],
  };
}

export function assemble(given: TestClusterOptions): Driver {
  const options = withOperator(given);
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
    const conversion = conversionOf(kind);
    if (conversion) server.catalog.conversions.set(resourceName(kind), conversion);
  }
  server.grantors.push({
    user: options.managerUser ?? MANAGER_USER,
    rulesIn(namespace) {
      // The watched namespaces can change, and a controller writes only where it watches.
      const watchNamespaces = options.watchNamespaces && (namespace ? [namespace] : options.watchNamespaces);
      const admission = { webhooks: options.webhooks ?? [] };
      const { cluster, namespaces } = rbacFor(driver.controllers, { watchNamespaces, admission });
      return [...cluster, ...(new Map(Object.entries(namespaces)).get(namespace ?? '') ?? [])];
    },
  });
  return driver;
}
