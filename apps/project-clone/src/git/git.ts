import { proxySettingsIn } from '@evenkeel/runtime/internal';
import type { Host } from '../host';
import { finish, start } from '../program';

const MAX_OUTPUT_MIB = 16;

/** Nobody is there to type a password, and a transfer that stalls for two minutes has failed. */
const UNATTENDED = {
  GIT_TERMINAL_PROMPT: '0',
  GIT_HTTP_LOW_SPEED_LIMIT: '1',
  GIT_HTTP_LOW_SPEED_TIME: '120',
};

/** The proxy that a download would use, as git's curl spells it: it ignores `HTTP_PROXY` and `*.`. */
function proxyVariables(env: Host['env']): Host['env'] {
  const { httpProxy, httpsProxy, noProxy = '' } = proxySettingsIn(env);
  const exempt = ['localhost', '127.0.0.1', '::1', ...noProxy.split(',').map((entry) => entry.trim())];
  return {
    http_proxy: httpProxy,
    https_proxy: httpsProxy,
    no_proxy: exempt.includes('*') ? '*' : exempt.filter(Boolean).join().replaceAll('*.', '.'),
  };
}

/** Runs git in one folder, with no shell. Callers put `--` before anything that a devfile wrote. */
export class Git {
  constructor(
    readonly folder: string,
    private readonly env: Host['env'],
  ) {}

  async run(...args: string[]): Promise<string> {
    const env = { ...UNATTENDED, ...this.env, ...proxyVariables(this.env) };
    const options = { cwd: this.folder, env, title: `git ${args[0] ?? ''}` };
    // An `ext::` URL is a command line, whatever a mounted gitconfig allows.
    const git = start('git', ['-c', 'protocol.ext.allow=never', ...args], options);
    return (await finish(git, MAX_OUTPUT_MIB)).trim();
  }

  /** The commit that a name stands for, if any. */
  commitOf(name: string): Promise<string | undefined> {
    return this.run('rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`).catch(
      () => undefined,
    );
  }
}
