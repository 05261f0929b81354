import { connect, createServer, type Server } from 'node:net';
import { pipeline } from 'node:stream';
import type { LocalCluster } from '@evenkeel/local-cluster';
import { Deployment } from '@evenkeel/runtime';
import { eventually, kubectl, request, type Spawned, spawnNode } from '../support';

const ON_LOOPBACK = ['health-probe', 'metrics', 'webhook'].map(
  (name) => `--${name}-bind-address=127.0.0.1:0`,
);

export class Replica {
  constructor(readonly process: Spawned) {}

  async port(purpose: string): Promise<number> {
    const [, port] = await this.process.waitFor(new RegExp(`"Serving ${purpose}","port":(\\d+)`));
    return Number(port);
  }

  async readyz() {
    return request(`http://127.0.0.1:${await this.port('health probes')}/readyz?verbose`);
  }
}

/** An operator's manifests in a local cluster. Processes stand in for its pods, and a relay for its Service. */
export class InstalledOperator {
  readonly replicas: Replica[] = [];
  private endpoints: number[] = [];
  private connections = 0;
  private readonly relay: Server;

  constructor(
    private readonly cluster: LocalCluster,
    readonly own: { name: string; namespace: string },
  ) {
    this.relay = createServer((client) => {
      const port = this.endpoints[this.connections++ % this.endpoints.length];
      if (port) pipeline(client, connect(port, '127.0.0.1'), client, () => undefined);
      else client.destroy();
    }).listen(0, '127.0.0.1');
  }

  async command(main: string, ...args: string[]) {
    const run = spawnNode([main, ...args], { env: { KUBECONFIG: this.cluster.kubeconfigPath } });
    return { ...(await run.exited), stdout: run.stdout(), stderr: run.stderr() };
  }

  /** The API server dials an ExternalName as it stands, so that leads it to the relay. */
  async apply(main: string, ...flags: string[]) {
    const printed = await this.command(main, 'manifests', '--create-namespace', ...flags);
    expect(printed).toMatchObject({ code: 0, stderr: '' });
    const { port } = this.relay.address();
    const manifests = printed.stdout
      .replaceAll(/port: 443\b/g, `port: ${port}`)
      .replace(/^kind: Service\n[^]*?^spec:\n/m, '$&  type: ExternalName\n  externalName: localhost\n');
    await kubectl(this.cluster.kubeconfigPath, ['apply', '--server-side', '-f', '-'], manifests);
  }

  /** With the arguments, variables and account of the Deployment's pod. */
  async start(main: string, ...flags: string[]): Promise<Replica> {
    const { serviceAccountName: name, containers } = (await this.cluster.client.get(Deployment, this.own))
      .spec.template.spec;
    const { kubeconfigPath } = await this.cluster.serviceAccount({ ...this.own, name });
    const env = Object.fromEntries(containers[0].env.map((variable) => [variable.name, variable.value]));
    const args = [main, ...containers[0].args, ...ON_LOOPBACK, '--metrics-secure=false', ...flags];
    const replica = new Replica(spawnNode(args, { env: { ...env, KUBECONFIG: kubeconfigPath } }));
    this.replicas.push(replica);
    return replica;
  }

  /** It gets requests once it is ready. */
  async admit(replica: Replica): Promise<Replica> {
    await eventually(async () => expect(await replica.readyz()).toMatchObject({ status: 200 }));
    this.endpoints.push(await replica.port('admission'));
    return replica;
  }

  async retire(replica: Replica, signal?: NodeJS.Signals) {
    const port = await replica.port('admission');
    this.endpoints = this.endpoints.filter((other) => other !== port);
    return replica.process.stop(signal);
  }

  async stop() {
    await Promise.all(this.replicas.map(({ process }) => process.stop('SIGKILL')));
    this.relay.close();
  }
}

/** Calls `write` over and over. The function that it returns ends that, and resolves to the failures. */
export function keepWriting(write: (count: number) => Promise<unknown>) {
  const failures: string[] = [];
  let [count, isStopped] = [0, false];
  const running = (async () => {
    while (!isStopped) {
      await write(count++).catch((error) => failures.push(error.message));
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  })();
  return async () => {
    isStopped = true;
    await running;
    expect(count).toBeGreaterThan(10);
    return failures;
  };
}
