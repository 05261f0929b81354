import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { cloneProjects } from './clone/clone-projects';
import type { Host } from './host';

const GIT_ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_CONFIG_GLOBAL: '/dev/null',
  // As lax as a mounted gitconfig could be. It also lets submodules be local paths.
  GIT_CONFIG_COUNT: '1',
  GIT_CONFIG_KEY_0: 'protocol.allow',
  GIT_CONFIG_VALUE_0: 'always',
};

export function git(folder: string, ...args: string[]) {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.test'];
  return execFileSync('git', [...identity, ...args], { cwd: folder, env: GIT_ENV, stdio: 'pipe' })
    .toString()
    .trim();
}

export function writeFiles(folder: string, files: Record<string, string>) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(folder, name)), { recursive: true });
    fs.writeFileSync(join(folder, name), content);
  }
}

export function commit(folder: string, files: Record<string, string>) {
  writeFiles(folder, files);
  git(folder, 'add', '.');
  git(folder, 'commit', '-m', 'change');
}

/** The file system of one init container, and a way to run the program in it. */
export class Container {
  readonly home = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'evenkeel-clone-')));
  readonly root = join(this.home, 'projects');
  readonly log: string[] = [];
  readonly sleeps: number[] = [];

  repository(name: string, files: Record<string, string>) {
    git(this.home, 'init', '--initial-branch=main', name);
    commit(join(this.home, name), files);
    return join(this.home, name);
  }

  run(template: object, { env, ...host }: Partial<Host> = {}) {
    const devfile = join(this.home, 'flattened.yaml');
    fs.writeFileSync(devfile, JSON.stringify(template));
    return cloneProjects({
      env: { ...GIT_ENV, PROJECTS_ROOT: this.root, DEVWORKSPACE_FLATTENED_DEVFILE: devfile, ...env },
      print: (line) => this.log.push(line),
      sleep: async (delayMs) => void this.sleeps.push(delayMs),
      connect: () => Promise.reject(new Error('there is no cluster')),
      certificatesFolder: join(this.home, 'certs'),
      ...host,
    });
  }

  read = (path: string) => fs.readFileSync(join(this.root, path), 'utf8');
  list = (path = '') => fs.readdirSync(join(this.root, path)).sort();
  errors = () => this.read('project-clone-errors.log');
  git = (project: string, ...args: string[]) => git(join(this.root, project), ...args);
  remove = () => fs.rmSync(this.home, { recursive: true });
}
