import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eventually, kubectl, processesMentioning, type Spawned, spawnNode } from '../support';

const PATIENCE = { timeoutMs: 100_000 };
const started: { dev: Spawned; folder: string }[] = [];

/** In a copy of the program, which the test may edit. */
function startDev(flags: string[], samples: Record<string, string> = {}, script = 'main.js') {
  const folder = fs.mkdtempSync(join(tmpdir(), 'evenkeel-operator-'));
  const [program, tmp] = ['program', 'tmp'].map((name) => join(folder, name));
  fs.cpSync(join(__dirname, 'program'), program, { recursive: true });
  fs.symlinkSync(join(__dirname, '../node_modules'), join(folder, 'node_modules'));
  fs.mkdirSync(tmp);
  for (const [name, title] of Object.entries(samples)) {
    const sample = { apiVersion: 'example.test/v1', kind: 'Site', metadata: { name }, spec: { title } };
    fs.writeFileSync(join(program, `samples/${name}.json`), JSON.stringify(sample));
  }
  const main = join(program, script);
  // Stands for the user's real cluster.
  const env = { TMPDIR: tmp, KUBECONFIG: join(folder, 'not-to-be-read') };
  const dev = spawnNode([main, 'dev', `--samples=${program}/samples`, ...flags], { env });
  started.push({ dev, folder });
  // As an editor does: it writes another file, and renames that.
  const save = (change: (text: string) => string) => {
    fs.writeFileSync(`${main}~`, change(fs.readFileSync(main, 'utf8')));
    fs.renameSync(`${main}~`, main);
  };
  const leavesNothing = () =>
    eventually(() => expect([...processesMentioning(folder), ...fs.readdirSync(tmp)]).toEqual([]));
  return { dev, program, save, leavesNothing };
}

afterAll(async () => {
  for (const { dev, folder } of started) {
    await dev.stop();
    fs.rmSync(folder, { recursive: true, force: true });
  }
});

test.concurrent('--once names the samples that were refused or failed, and exits 1', async () => {
  const { dev, leavesNothing } = startDev(
    ['--once', '--token=secret', '--watch-namespaces=default,red,blue'],
    {
      bad: 'rude',
      lost: 'hopeless',
      solo: 'independent',
    },
  );
  expect(await dev.exited).toMatchObject({ code: 1 });
  expect(dev.stdout()).toMatch(/✗ site\/bad +Failed .*mind your language/);
  expect(dev.stdout()).toMatch(/✓ site\/blog +Ready +Serving: at blog.example.test/);
  expect(dev.stdout()).toMatch(/✗ site\/lost +Failed +no such title/);
  // A client of the operator's own finds the local cluster.
  expect(dev.stdout()).toMatch(/✓ site\/solo +Ready/);
  expect(dev.stderr()).not.toContain('Warning');
  expect(dev.stderr()).toContain('site-operator: did not settle as intended: site/bad, site/lost\n');
  await leavesNothing();
});

test.concurrent('a misspelt folder of samples is an error', async () => {
  const { dev } = startDev(['--once', '--samples=smaples']);
  expect(await dev.exited).toMatchObject({ code: 1 });
  expect(dev.stderr()).toBe('site-operator: there is no folder of samples at smaples\n');
});

test.concurrent('each save restarts the operator under its new rights, and the cluster stays', async () => {
  const { dev, save, leavesNothing } = startDev([]);
  const [, kubeconfig] = await dev.waitFor(/export KUBECONFIG=(\S+)\n/, PATIENCE);
  await dev.waitFor(/✓ site\/blog/);
  const uid = () => kubectl(kubeconfig, ['get', 'site/blog', '-o=jsonpath={.metadata.uid}']);
  const mayListSecrets = () =>
    kubectl(kubeconfig, [
      'auth',
      'can-i',
      'list',
      'secrets',
      '--as=system:serviceaccount:site-operator:site-operator',
    ]);
  const before = await uid();
  await expect(mayListSecrets()).rejects.toThrow();

  save((text) => `(${text}`);
  await dev.waitFor(/The operator has ended/);
  save((text) =>
    text
      .slice(1)
      .replace("default: 'example.test'", "default: 'saved.test'")
      .replace('default: false', 'default: true'),
  );
  await dev.waitFor(/✓ site\/blog +Ready +Serving: at blog.saved.test/);
  expect([await uid(), await mayListSecrets()]).toEqual([before, 'yes\n']);
  expect(dev.log().filter(({ level }) => level === 'error')).toEqual([]);

  await kubectl(kubeconfig, ['delete', 'site/blog']);
  await dev.waitFor(/site\/blog +Deleted/);
  expect(await dev.stop('SIGINT')).toEqual({ code: 0, signal: null });
  await leavesNothing();
});

test.concurrent('it converts, and a save may drop a version', async () => {
  const { dev, program, save } = startDev([], {}, 'versions.js');
  const [, kubeconfig] = await dev.waitFor(/export KUBECONFIG=(\S+)\n/, PATIENCE);
  const isSeen = (seen: string) =>
    eventually(async () =>
      expect(
        await kubectl(kubeconfig, ['get', 'sites.v2.example.test/blog', '-o=jsonpath={.status.seen}']),
      ).toMatch(seen),
    );
  await isSeen('in example.test/v2');

  const blog = {
    apiVersion: 'example.test/v2',
    kind: 'Site',
    metadata: { name: 'blog' },
    spec: { page: { heading: 'New' } },
  };
  fs.writeFileSync(join(program, 'samples/blog.yaml'), JSON.stringify(blog));
  save((text) => text.replace("default: 'both'", "default: 'v2'"));
  await isSeen('New in');
  expect(
    await kubectl(kubeconfig, ['get', 'crd/sites.example.test', '-o=jsonpath={.spec.versions[*].name}']),
  ).toBe('v2');
  await dev.stop('SIGINT');
});
