import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type ClusterAccess, writeAccess } from '../access/cluster-access';
import type { Binaries, BinaryName } from '../binaries/binaries';
import { LocalClusterError, PortTakenError } from '../errors';
import { Program } from '../process/program';
import { waitUntil } from '../process/wait';
import * as defaults from './flags';
import { type Files, type Flags, toArguments } from './flags';
import { freePort } from './free-port';
import { isHealthy } from './probe';

/** Each has a token of its own, so that an audit log tells them apart. */
const USERS = ['admin', 'kube-controller-manager', 'kube-scheduler', 'simulated-node'] as const;
type User = (typeof USERS)[number];

export interface Components {
  readonly apiServer: Flags;
  /** Undefined leaves the component out. */
  readonly controllerManager: Flags | undefined;
  readonly scheduler: Flags | undefined;
  readonly timeoutMs: number;
}

interface ControlPlaneOptions extends Components {
  readonly folder: string;
  readonly binaries: Binaries;
  readonly onProgress: (message: string) => void;
}

/** The processes of one cluster. */
export class ControlPlane {
  server = '';
  etcdUrl = '';
  /** Resolves to the reason when a process ends that was not told to. */
  readonly crashed: Promise<LocalClusterError>;
  private reportCrash: (error: LocalClusterError) => void = () => undefined;
  private readonly files: Files;
  private readonly secret = randomBytes(24).toString('hex');
  private readonly programs = new Map<BinaryName, Program>();
  private apiServerFlags: Flags = {};
  private stopped = false;

  constructor(private readonly options: ControlPlaneOptions) {
    this.files = defaults.filesIn(options.folder);
    this.crashed = new Promise((resolve) => (this.reportCrash = resolve));
  }

  async start(signal?: AbortSignal): Promise<void> {
    const { apiServer, controllerManager, scheduler, onProgress } = this.options;
    onProgress('Starting etcd and kube-apiserver');
    await this.writeSecrets();
    const port = await freePort();
    this.server = `https://127.0.0.1:${port}`;
    this.etcdUrl = `http://127.0.0.1:${await freePort()}`;
    this.launch(
      'etcd',
      defaults.etcdFlags(
        join(this.files.folder, 'etcd'),
        this.etcdUrl,
        `http://127.0.0.1:${await freePort()}`,
      ),
    );
    this.apiServerFlags = {
      ...defaults.apiServerFlags(this.files, port, this.etcdUrl),
      // It refuses pods until their namespace has the account that only the controller manager makes.
      ...(!controllerManager && { 'disable-admission-plugins': 'ServiceAccount' }),
      ...apiServer,
    };
    await this.startApiServer(signal);
    const managerFlags = { ...defaults.controllerManagerFlags(this.files), ...controllerManager };
    await Promise.all([
      controllerManager && this.startComponent('kube-controller-manager', managerFlags, signal),
      scheduler && this.startComponent('kube-scheduler', scheduler, signal),
    ]);
  }

  async startApiServer(signal?: AbortSignal): Promise<void> {
    this.launch('kube-apiserver', this.apiServerFlags);
    await this.waitForHealth('kube-apiserver', `${this.server}/readyz`, signal);
  }

  async stopProgram(name: BinaryName): Promise<void> {
    const program = this.programs.get(name);
    this.programs.delete(name);
    await program?.kill();
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await Promise.all([...this.programs.keys()].map((name) => this.stopProgram(name)));
  }

  /** Writes a kubeconfig for a token, by default that of one of our own users. */
  async accessFor(user: string, token = this.tokenOf(user)): Promise<ClusterAccess> {
    const ca = await readFile(this.files.servingCert, 'utf8');
    return writeAccess(this.options.folder, { server: this.server, ca, user, token });
  }

  private tokenOf(user: string): string {
    return `${user}.${this.secret}`;
  }

  private async writeSecrets(): Promise<void> {
    const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    await writeFile(this.files.signingKey, privateKey.export({ type: 'sec1', format: 'pem' }));
    const rows = USERS.map((user) => `${this.tokenOf(user)},${user},${user},system:masters\n`);
    await writeFile(this.files.tokens, rows.join(''));
  }

  private async startComponent(name: BinaryName & User, flags: Flags, signal?: AbortSignal): Promise<void> {
    this.options.onProgress(`Starting ${name}`);
    const port = await freePort();
    const { kubeconfigPath } = await this.accessFor(name);
    this.launch(name, { ...defaults.componentFlags(this.files, port, kubeconfigPath), ...flags });
    await this.waitForHealth(name, `https://127.0.0.1:${port}/healthz`, signal);
  }

  private launch(name: BinaryName, flags: Flags): void {
    if (this.stopped) throw new LocalClusterError('the cluster has been stopped');
    const program = new Program({
      path: this.options.binaries.pathOf(name),
      args: toArguments(flags),
      logFile: join(this.options.folder, `${name}.log`),
    });
    this.programs.set(name, program);
    void program.exited.then(() => {
      if (this.programs.get(name) === program) this.reportCrash(exitError(program));
    });
  }

  private async waitForHealth(name: BinaryName, url: string, signal?: AbortSignal): Promise<void> {
    const headers = name === 'kube-apiserver' ? { authorization: `Bearer ${this.tokenOf('admin')}` } : {};
    const check = async (): Promise<boolean> => {
      if (this.stopped) throw new LocalClusterError('the cluster has been stopped');
      const dead = [...this.programs.values()].find((program) => !program.running);
      if (dead) throw exitError(dead);
      const ca = await readFile(this.files.servingCert, 'utf8').catch(() => undefined);
      return ca !== undefined && isHealthy(url, { ca, headers });
    };
    const complaint = (): string => `${name} is not ready: ${this.programs.get(name)?.lastWords() ?? ''}`;
    await waitUntil(check, complaint, { timeoutMs: this.options.timeoutMs, signal });
  }
}

/** These programs exit with 1 whatever the cause, so only their log tells. */
function exitError(program: Program): LocalClusterError {
  const isPortTaken = program.lastWords().includes('address already in use');
  return new (isPortTaken ? PortTakenError : LocalClusterError)(program.describeExit());
}
