import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { root } from '../libraries';

const SET_BY_SCRIPTS =
  /^(npm_(package|lifecycle|command|execpath|config_(user_agent|local_prefix))|pnpm_script|INIT_CWD|NODE_PATH|JEST)/i;

/** A user's shell in an empty folder: it has the machine's registry settings, and nothing of this checkout. */
export class Shell {
  constructor(
    readonly folder: string,
    private readonly firstOnPath: string[] = [],
  ) {
    mkdirSync(folder, { recursive: true });
  }

  async run(command: string, ...args: string[]): Promise<string> {
    const path = (process.env.PATH ?? '').split(delimiter).filter((at) => !at.includes('node_modules'));
    const env = {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !SET_BY_SCRIPTS.test(name))),
      PATH: [...this.firstOnPath, ...path].join(delimiter),
      NO_COLOR: '1',
    };
    const options = { cwd: this.folder, env, maxBuffer: 2 ** 26 };
    const { stdout, stderr } = await promisify(execFile)(command, args, options).catch((error) => {
      throw new Error(`${error.message}\n${error.stdout}`);
    });
    return stdout + stderr;
  }

  /** Plain `npm install` in a new project. It fails if npm asks a registry for a package of ours. */
  async install(...specs: string[]): Promise<void> {
    const asked: unknown[] = [];
    const ourScope = createServer((request, response) => {
      asked.push(request.url);
      response.writeHead(404).end();
    }).listen(0, '127.0.0.1');
    await once(ourScope, 'listening');
    const registry = `http://127.0.0.1:${(ourScope.address() as AddressInfo).port}`;
    writeFileSync(join(this.folder, '.npmrc'), `@evenkeel:registry=${registry}\n`);
    writeFileSync(join(this.folder, 'package.json'), '{ "name": "stranger", "private": true }');
    try {
      const flags = ['--prefer-offline', '--no-audit', '--no-fund', '--loglevel=http'];
      const log = await this.run('npm', 'install', ...flags, ...specs);
      asked.push(...(log.match(/https?:\S*evenkeel\S*/g) ?? []));
    } finally {
      ourScope.close();
    }
    expect(asked).toEqual([]);
  }
}

export const checkout = new Shell(root);

/** A folder outside the checkout, removed after the tests of the file. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'installed-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
