// npm runs this in its own clone when it installs `evenkeel` from git, and then packs that clone.
// It knows nothing of the workspace or the lockfile, so pnpm installs what goes into the bundle.
import { execFileSync } from 'node:child_process';

// pnpm runs it too, after each install. It needs nothing here, and bundles when it packs.
if (!process.env.npm_config_user_agent?.startsWith('pnpm/')) {
  const run = (command, ...args) =>
    execFileSync(command, args, { stdio: 'inherit', env: { ...process.env, CI: 'true' } });
  run('pnpm', 'install', '--frozen-lockfile', '--ignore-scripts');
  run(process.execPath, 'apps/manager/scripts/bundle.mjs');
}
