import { toYaml } from '@evenkeel/runtime';

const BASE_PRIORITY = 100;

/** Every text here must be made of checked names: Traefik reads the file as a template, and a rule as code. */
export interface GatewayRoute {
  readonly name: string;
  readonly prefix: string;
  readonly backendUrl: string;
}

/** A dynamic configuration for Traefik's file provider. */
export function traefikYaml(routes: readonly GatewayRoute[]): string {
  const byName = (entryFor: (route: GatewayRoute) => object): object =>
    Object.fromEntries(routes.map((route) => [route.name, entryFor(route)]));
  // PathPrefix compares text, so `/80` also matches `/8080`. The longer one has to win.
  const priorityOf = (prefix: string): number =>
    BASE_PRIORITY +
    routes.filter((other) => other.prefix !== prefix && prefix.startsWith(other.prefix)).length;
  const http = {
    middlewares: byName(({ prefix }) => ({ stripPrefix: { prefixes: [prefix] } })),
    routers: byName(({ name, prefix }) => ({
      middlewares: [name],
      priority: priorityOf(prefix),
      rule: `PathPrefix(\`${prefix}\`)`,
      service: name,
    })),
    services: byName(({ backendUrl }) => ({ loadBalancer: { servers: [{ url: backendUrl }] } })),
  };
  return toYaml({ http });
}
