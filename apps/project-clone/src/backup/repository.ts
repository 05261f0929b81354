import { readFile } from 'node:fs/promises';
import { listAt, stringAt } from '@evenkeel/runtime';
import { exists } from '../confine';
import type { Host } from '../host';
import { finish, start, type Started } from '../program';

// The format is the DevWorkspace Operator's, so that either restores what the other saved.
export const ARCHIVE = 'devworkspace-backup.tar.gz';
const ARTIFACT_TYPE = 'application/vnd.devworkspace.backup.artifact.v1+json';

const TOKEN_FILE = '/var/run/secrets/kubernetes.io/serviceaccount/token';
const REFERENCE = /^(\w[\w.:-]*|\[[\w:]+\](?::\d+)?)(\/[\w./-]+)(:[\w.-]+)?(@\w+:\w+)?$/;
/** What `oras push` and `oras pull` take, but not every other command. */
const TRANSFER_FLAGS = /(?<=^|\s)(--concurrency(=|\s+)\d+|--no-tty|--verbose|-v)(?=\s|$)/g;

/** One repository of a registry, reached with `oras`. A version is `:tag` or `@digest`. */
export class Repository {
  private constructor(
    readonly name: string,
    private readonly env: Host['env'],
    private readonly login: { readonly flags: readonly string[]; readonly password?: string },
  ) {}

  /** Returns the repository that a reference is in, and the version that it names. */
  static async open(reference: string, env: Host['env']): Promise<[Repository, string]> {
    const [, host, path, tag = ':latest', digest] = REFERENCE.exec(reference) ?? [];
    if (!host || !path) throw new Error(`"${reference}" is not of the form registry/repository:tag`);
    const { REGISTRY_AUTH_FILE: file, REGISTRY_TOKEN_HOST: tokenHost } = env;
    const login =
      file && (await exists(file))
        ? { flags: [`--registry-config=${file}`] }
        : host === tokenHost
          ? {
              flags: ['--username=serviceaccount', '--password-stdin'],
              password: await readFile(TOKEN_FILE, 'utf8'),
            }
          : { flags: [] };
    return [new Repository(host + path, env, login), digest ?? tag];
  }

  /** Uploads the archive in that folder. */
  async push(tag: string, folder: string, annotations: Readonly<Record<string, string>>): Promise<void> {
    const flags = Object.entries(annotations).map(([key, value]) => `--annotation=${key}=${value}`);
    const command = ['push', `--artifact-type=${ARTIFACT_TYPE}`, ...flags];
    await finish(this.oras(command, [`${this.name}:${tag}`, ARCHIVE], folder));
  }

  async tag(version: string, tag: string): Promise<void> {
    await finish(this.oras(['tag'], [this.name + version, tag]));
  }

  async tags(): Promise<string[]> {
    return (await finish(this.oras(['repo', 'tags'], [this.name]))).split('\n');
  }

  async manifest(version: string): Promise<unknown> {
    return JSON.parse(await finish(this.oras(['manifest', 'fetch'], [this.name + version])));
  }

  /** Streams the archive, where `oras pull` would write whatever files the artifact names. It checks the digest last. */
  async download(version: string): Promise<Started> {
    const layer = listAt(await this.manifest(version), 'layers').find(
      (one) => stringAt(one, 'annotations', 'org.opencontainers.image.title') === ARCHIVE,
    );
    const digest = stringAt(layer, 'digest');
    if (!digest) throw new Error(`${this.name}${version} is no workspace backup: it has no ${ARCHIVE}`);
    return this.oras(['blob', 'fetch', '--output=-'], [`${this.name}@${digest}`]);
  }

  private oras(command: readonly string[], operands: readonly string[], cwd?: string): Started {
    const { env, login } = this;
    const given = env.ORAS_EXTRA_ARGS ?? '';
    const extra = (command[0] === 'push' ? given : given.replace(TRANSFER_FLAGS, '')).match(/\S+/g) ?? [];
    const args = [...command, ...login.flags, ...extra, '--', ...operands];
    return start('oras', args, { env, cwd, input: login.password });
  }
}
