import { DevWorkspace, DevWorkspaceOperatorConfig } from '@evenkeel/devworkspace-api';
import { GLOBAL_CONFIG_NAME } from '@evenkeel/devworkspace-api/internal';
import { Secret } from '@evenkeel/runtime';
import { eventually, kubectl } from '../support';
import { cluster, OPERATOR, PATIENCE } from './installation';
import { NODE_ADDRESS } from './environment';
import { addVolume } from './real-node';
import { startRegistry } from './registry';
import { create, namespace, reach, setStarted, tools } from './workspaces';

const ref = { name: 'precious', namespace };
const EDIT = `mkdir -p app/.git app/empty locked; echo unsaved > app/notes; echo token > .env; echo x > app/run
  echo y > locked/file; ln -s /usr/bin/python3 app/python; chmod 600 .env; chmod 775 app/run; chmod 555 locked`;
const LIST = `find . -mindepth 1 -exec stat -c '%N %F %a' {} + | sort; find . -type f -exec md5sum {} + | sort`;

const configure = (backupCronJob: object | null) =>
  cluster.client.patch(
    DevWorkspaceOperatorConfig,
    { namespace: OPERATOR, name: GLOBAL_CONFIG_NAME },
    { config: { workspace: { backupCronJob } } },
  );

async function inProjects(script: string) {
  const { devworkspaceId } = await reach(ref.name, 'Running');
  const command = ['sh', '-ec', `cd /projects; ${script}`];
  return kubectl(cluster.kubeconfigPath, ['exec', `deployment/${devworkspaceId}`, '--', ...command]);
}

const lastBackup = (expected: RegExp) =>
  eventually(async () => {
    const annotations = (await cluster.client.get(DevWorkspace, ref))?.metadata.annotations ?? {};
    const read = (key: string) => annotations[`controller.devfile.io/last-backup-${key}`] ?? '';
    expect(`${read('successful')} ${read('error')}`).toMatch(expected);
  }, PATIENCE);

export async function backupScenario() {
  const { client } = cluster;
  const registry = await startRegistry(NODE_ADDRESS);
  for (const name of ['original', 'restored']) await addVolume(cluster, name);
  await create(ref.name, { components: [tools()] });
  const files = await inProjects(`${EDIT}; ${LIST}`);
  expect(files).toContain('./.env regular file 600');
  await setStarted(ref.name, false);
  await reach(ref.name, 'Stopped');

  await configure({
    ...{ enable: true, schedule: '@every 2s', backoffLimit: 0 },
    ...{ registry: { path: `${registry.host}/backups/` }, oras: { extraArgs: '--plain-http' } },
  });
  await lastBackup(/^false .*oras failed.*credential/);
  await client.create(
    Secret.manifest({
      metadata: { name: 'devworkspace-backup-registry-auth', namespace },
      type: 'kubernetes.io/dockerconfigjson',
      stringData: { '.dockerconfigjson': registry.dockerConfig },
    }),
  );
  await lastBackup(/^true $/);
  await configure({ enable: false });

  // The cleanup Job has a read-only directory to empty.
  await client.delete(DevWorkspace, ref);
  await eventually(async () => expect(await client.get(DevWorkspace, ref)).toBeUndefined(), PATIENCE);
  const attributes = {
    'controller.devfile.io/restore-workspace': true,
    'controller.devfile.io/storage-type': 'per-workspace',
  };
  await create(ref.name, { attributes, components: [tools()] });
  expect(await inProjects(LIST)).toBe(files);

  registry.stop();
  await inProjects('echo later > app/notes');
  await setStarted(ref.name, false);
  await reach(ref.name, 'Stopped');
  await setStarted(ref.name, true);
  expect(await inProjects('cat app/notes')).toBe('later\n');
  await client.delete(DevWorkspace, ref);
  await configure(null);
}
