import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { ASKPASS_SCRIPT, SSH_AGENT_SCRIPT } from '../../packages/devfile/src/automount/ssh';
import {
  type PostStartMode,
  postStartScript,
  preStopScript,
} from '../../packages/devfile/src/events/scripts';
import { HOME_INIT_SCRIPT } from '../../packages/devfile/src/storage/home';

// The scripts run in images that we do not choose, so they run here under every shell that is installed.

const ROOT = realpathSync(mkdtempSync(join(tmpdir(), 'evenkeel-scripts-')));
afterAll(() => rmSync(ROOT, { recursive: true }));

const which = (program: string) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
const SHELLS = [which('dash') ? 'dash' : 'sh', 'bash', 'busybox'].filter(which);
const TOOLS = ['cat', 'chmod', 'cp', 'grep', 'sleep', 'tail', 'timeout', 'true', 'wc'];

it('has dash and busybox to test with in CI', () => {
  expect(SHELLS).toEqual(
    expect.arrayContaining(process.env.CI ? ['dash', 'busybox'] : [expect.stringMatching(/sh$/)]),
  );
});

/** A folder that stands in for an image: the scripts' absolute paths are moved into it. */
function imageOf(shell: string, without: string[] = []) {
  const root = mkdtempSync(join(ROOT, `${shell}-`));
  const at = (path: string) => join(root, path);
  for (const folder of ['bin', 'tmp', 'home/user', 'a dir']) mkdirSync(at(folder), { recursive: true });
  symlinkSync(which(shell) ?? '', at('bin/sh'));
  for (const tool of TOOLS.filter((name) => !without.includes(name))) {
    const program = which(shell === 'busybox' ? shell : tool);
    if (program) symlinkSync(program, at(`bin/${tool}`));
  }
  return {
    at,
    read: (path: string) => readFileSync(at(path), 'utf8'),
    write(path: string, text: string) {
      mkdirSync(dirname(at(path)), { recursive: true });
      writeFileSync(at(path), text, { mode: 0o755 });
    },
    async run(script: string, ...args: string[]) {
      const moved = script.replace(/\/(tmp\/poststart|home\/|etc\/ssh\/|bin\/sh)/g, `${root}/$1`);
      const env = { PATH: at('bin'), HOME: at('home/user'), PROJECT_SOURCE: at('a dir') };
      const child = spawn(at('bin/sh'), ['-c', moved, 'sh', ...args], {
        env,
        cwd: root,
        stdio: ['ignore', 'pipe', 'pipe'],
      });
      const [stdout, stderr] = [child.stdout.toArray(), child.stderr.toArray()];
      const [status] = await once(child, 'close');
      return { status, stdout: (await stdout).join(''), stderr: (await stderr).join('') };
    },
  };
}

const commands = (...lines: string[]) => lines.map((commandLine) => ({ component: 'tools', commandLine }));

describe.each(SHELLS)('under %s', (shell) => {
  async function postStart(mode: PostStartMode, ...lines: string[]) {
    const image = imageOf(shell);
    return { ...image, ...(await image.run(postStartScript(commands(...lines), mode))) };
  }

  it.concurrent('postStart runs every command, each in its own directory, and logs to files', async () => {
    const image = imageOf(shell);
    const first = {
      component: 'tools',
      commandLine: 'pwd; false # a comment',
      workingDir: '${PROJECT_SOURCE}',
    };
    const result = await image.run(
      postStartScript([first, ...commands('pwd; cd tmp', 'pwd', 'echo oops >&2')], {}),
    );
    expect(result).toEqual({ status: 0, stdout: '', stderr: '' });
    expect([image.read('tmp/poststart-stdout.txt'), image.read('tmp/poststart-stderr.txt')]).toEqual([
      [image.at('a dir'), image.at(''), image.at(''), ''].join('\n'),
      'oops\n',
    ]);
  });

  describe.each(['absent', '$UNSET', '${UNSET}/', '${UNSET:-}', 'inner'])(
    'the workingDir %s',
    (workingDir) => {
      async function attempt(script) {
        const image = imageOf(shell);
        mkdirSync(image.at('a dir/inner'));
        const mark = (name) => `: >"$HOME/${name}"`;
        const { status } = await image.run(
          script([
            { component: 'tools', workingDir: 'a dir', commandLine: mark('before') },
            { component: 'tools', workingDir, commandLine: `true\n${mark('misplaced')}` },
            { component: 'tools', commandLine: mark('after') },
          ]),
        );
        return [status, readdirSync(image.at('home/user')).sort()];
      }

      it.each([{}, { timeoutSeconds: 60 }, { debugSeconds: 0 }])('fails postStart: %j', async (mode) => {
        expect(await attempt((list) => postStartScript(list, mode))).toEqual([1, ['before']]);
      });

      it('fails preStop, after its other commands', async () => {
        expect(await attempt(preStopScript)).toEqual([1, ['after', 'before']]);
      });
    },
  );

  it.concurrent('preStop ends with the last status', async () => {
    expect(await imageOf(shell).run(preStopScript(commands('echo bye', '(exit 3)')))).toMatchObject({
      status: 3,
      stdout: 'bye\n',
    });
    expect(await imageOf(shell).run(preStopScript(commands('# nothing')))).toMatchObject({ status: 0 });
  });

  it.concurrent.each([{}, { timeoutSeconds: 60 }])(
    'debug mode stops at the first failure and pauses: %j',
    async (mode) => {
      const { status, read } = await postStart(
        { ...mode, debugSeconds: 0 },
        'echo one',
        '(exit 4)',
        'echo two',
      );
      expect([status, read('tmp/poststart-stdout.txt')]).toEqual([
        4,
        'one\n[postStart] failure encountered, sleep for debugging\n',
      ]);
    },
  );

  it.concurrent('a timed hook exports variables, appends its output and passes it on', async () => {
    const image = imageOf(shell);
    image.write('tmp/poststart-stdout.txt', 'earlier\n');
    const env = [{ name: 'TEXT', value: "it's `x` $(y)" }];
    const result = await image.run(
      postStartScript([{ component: 'tools', env, commandLine: 'echo "$TEXT"; echo bad >&2; exit 7' }], {
        timeoutSeconds: 60,
      }),
    );
    expect(result).toEqual({
      status: 7,
      stdout: "it's `x` $(y)\n",
      stderr: 'bad\n[postStart hook] Commands failed with exit code 7.\n',
    });
    expect(image.read('tmp/poststart-stdout.txt')).toBe("earlier\nit's `x` $(y)\n");
  });

  it.concurrent('a timed hook does not wait for a server in the background', async () => {
    const { status, stdout } = await postStart({ timeoutSeconds: 60 }, 'sleep 100 &', 'echo $!');
    expect([status, process.kill(Number(stdout))]).toEqual([0, true]);
  });

  it.concurrent('a timed hook works without `timeout` and without a writable /tmp', async () => {
    const image = imageOf(shell, ['timeout']);
    rmSync(image.at('tmp'), { recursive: true });
    expect(await image.run(postStartScript(commands('echo fine'), { timeoutSeconds: 60 }))).toEqual({
      status: 0,
      stdout: 'fine\n',
      stderr: '',
    });
  });

  if (shell === 'busybox' || which('timeout')) {
    it.concurrent.each([
      [143, 'exec sleep 100', 'terminated by SIGTERM (likely timed out after 2s). Exit code 143.'],
      [
        137,
        'trap "" TERM; exec sleep 100',
        'forcefully killed by SIGKILL (likely after --kill-after 5s expired). Exit code 137.',
      ],
    ])('a timed hook ends with %i for: %s', async (status, line, message) => {
      expect(await postStart({ timeoutSeconds: 2 }, line)).toMatchObject({
        status,
        stderr: expect.stringContaining(message),
      });
    });

    it.concurrent('the SSH agent is started and remembered once, and its absence is no failure', async () => {
      const image = imageOf(shell);
      const start = () => image.run(postStartScript(commands(SSH_AGENT_SCRIPT), { timeoutSeconds: 60 }));
      expect((await start()).status).toBe(0);
      image.write('etc/ssh/passphrase', 'secret');
      image.write('home/user/.bashrc', '# mine');
      image.write(
        'bin/ssh-agent',
        '#!/bin/sh\necho "SSH_AUTH_SOCK=socket; export SSH_AUTH_SOCK;"; echo "echo Agent pid 1;"',
      );
      image.write('bin/ssh-add', '#!/bin/sh\necho "$SSH_AUTH_SOCK $(cat)"');
      await start();
      expect(await start()).toMatchObject({ status: 0, stdout: 'socket secret\n' });
      expect(image.read('home/user/.bashrc')).toBe('# mine\n. "$HOME/ssh-environment"\n');
      expect(statSync(image.at('home/user/ssh-environment')).mode & 0o777).toBe(0o600);
    });
  }

  it.concurrent('askpass answers only a prompt for a passphrase', async () => {
    const image = imageOf(shell);
    const prompt = "Enter passphrase for key '/key':";
    expect((await image.run(ASKPASS_SCRIPT, prompt)).status).toBe(1);
    image.write('etc/ssh/passphrase', 'secret');
    expect(await image.run(ASKPASS_SCRIPT, prompt)).toMatchObject({ status: 0, stdout: 'secret' });
    expect(await image.run(ASKPASS_SCRIPT, "Password for 'https://git.test':")).toMatchObject({
      status: 0,
      stdout: '',
    });
  });

  it.concurrent("the home is filled once, and the user's files are kept", async () => {
    const image = imageOf(shell);
    expect((await image.run(HOME_INIT_SCRIPT)).status).toBe(0);
    image.write('bin/stow', '#!/bin/sh\necho linked');
    image.write('home/user/.bashrc', 'mine');
    for (const file of ['.bashrc', '.viminfo']) image.write(`home/tooling/${file}`, 'standard');
    expect((await image.run(HOME_INIT_SCRIPT)).status).toBe(0);
    image.write('bin/stow', '#!/bin/sh\necho again');
    await image.run(HOME_INIT_SCRIPT);
    expect(['.bashrc', '.viminfo', '.stow.log'].map((file) => image.read(`home/user/${file}`))).toEqual([
      'mine',
      'standard',
      'linked\n',
    ]);
  });
});
