import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { DevWorkspace, DevWorkspaceOperatorConfig } from '@evenkeel/devworkspace-api';
import { ConfigMap, Deployment, Event, Pod, Secret, Service } from '@evenkeel/runtime';
import { obstaclesOf } from '../../packages/local-cluster/src/node/obstacles';
import { eventually, kubectl, request } from '../support';
import { serveRepository } from './git-server';
import { BUSYBOX_IMAGE, PROJECT_CLONE_IMAGE } from './images';
import { cluster, PATIENCE } from './installation';
import { addVolume } from './real-node';
import { create, EPHEMERAL, namespace, reach, setStarted, tools } from './workspaces';

const postStart = (commandLine: string) => ({
  commands: [{ id: 'hook', exec: { component: 'tools', commandLine } }],
  events: { postStart: ['hook'] },
});

export function workspaceScenarios() {
  test.concurrent(
    'a workspace clones, runs its hook, serves, keeps its files, and takes only them along',
    async () => {
      const volume = await addVolume(cluster, 'shared');
      const origin = await serveRepository({ 'index.html': 'from git' });
      const template = {
        projects: [{ name: 'site', git: { remotes: { origin } } }],
        components: [
          tools({
            command: ['sh', '-c', 'trap exit TERM; httpd -f -p 8080 -h "$PROJECTS_ROOT" & wait'],
            endpoints: [{ name: 'web', targetPort: 8080 }],
          }),
        ],
        ...postStart('echo started >> /projects/starts'),
      };
      await Promise.all([create('mine', template), create('theirs', template)]);
      const [{ devworkspaceId: mine }, { devworkspaceId: theirs }] = await Promise.all([
        reach('mine', 'Running'),
        reach('theirs', 'Running'),
      ]);
      const serves = (id: string | undefined, path: string, body: string) =>
        eventually(async () => {
          const service = await cluster.client.get(Service, { namespace, name: `${id}-service` });
          expect((await request(`http://${service?.spec?.clusterIP}:8080/${path}`)).body).toBe(body);
        });
      await serves(mine, 'site/index.html', 'from git');
      await serves(mine, 'starts', 'started\n');

      const edit = 'printf unsaved > /projects/site/index.html';
      await kubectl(cluster.kubeconfigPath, [
        'exec',
        `deployment/${mine}`,
        '-c',
        'tools',
        '--',
        'sh',
        '-c',
        edit,
      ]);
      await setStarted('mine', false);
      await reach('mine', 'Stopped');
      await setStarted('mine', true);
      await reach('mine', 'Running');
      await serves(mine, 'site/index.html', 'unsaved');
      await serves(mine, 'starts', 'started\nstarted\n');
      expect(existsSync(join(volume, `${mine}/projects/project-clone-errors.log`))).toBe(false);

      const ref = { name: 'mine', namespace };
      await cluster.client.delete(DevWorkspace, ref);
      await eventually(
        async () => expect((await cluster.client.get(DevWorkspace, ref))?.status).toBeUndefined(),
        PATIENCE,
      );
      expect(readdirSync(volume)).toEqual([theirs]);
      await serves(theirs, 'site/index.html', 'from git');
      await serves(theirs, 'starts', 'started\n');
    },
  );

  test.concurrent('project clone needs no writable root filesystem', async () => {
    const metadata = { name: 'read-only', namespace };
    const hardened = { name: 'project-clone', securityContext: { readOnlyRootFilesystem: true } };
    const config = { workspace: { initContainers: [hardened] } };
    await cluster.client.create(DevWorkspaceOperatorConfig.manifest({ metadata, config }));
    const origin = await serveRepository({ greeting: 'hello' });
    await create('read-only', {
      attributes: { ...EPHEMERAL, 'controller.devfile.io/devworkspace-config': metadata },
      projects: [{ name: 'site', git: { remotes: { origin } } }],
      components: [tools()],
    });
    const { devworkspaceId: name = '' } = await reach('read-only', 'Running');
    const pod = (await cluster.client.get(Deployment, { namespace, name }))?.spec?.template.spec;
    expect(pod?.initContainers).toMatchObject([{ image: PROJECT_CLONE_IMAGE, ...hardened }]);
    const read = ['exec', `deployment/${name}`, '--', 'cat', '/projects/site/greeting'];
    expect(await kubectl(cluster.kubeconfigPath, read)).toBe('hello');
  });

  const mountsSecret = {
    'pod-overrides': { spec: { volumes: [{ name: 'keys', secret: { secretName: 'absent' } }] } },
    'container-overrides': { volumeMounts: [{ name: 'keys', mountPath: '/keys' }] },
  };

  test.concurrent.each([
    [
      'missing-secret',
      { components: [tools({}, mountsSecret)] },
      /unrecoverable event FailedMount \d+ times: MountVolume.SetUp failed for volume "keys" : secret "absent" not found/,
    ],
    ['failing-hook', { components: [tools()], ...postStart('exit 3') }, /\[postStart hook\] .*exit code 3/],
    [
      'crash-loop',
      { components: [tools({ command: ['false'] })] },
      /Container tools has state CrashLoopBackOff/,
    ],
    [
      'missing-image',
      { components: [tools({ image: 'localhost/absent:1' })] },
      /Container tools has state ImagePullBackOff/,
    ],
  ])('%s fails its workspace, and says why', async (name, template, message) => {
    await create(name, { attributes: EPHEMERAL, ...template });
    expect((await reach(name, 'Failed')).message).toMatch(message);
  });

  const items = [{ key: 'b', path: 'b' }];
  const volume = (source: object) => [
    { volumeMounts: [{ name: 'v', mountPath: '/v' }] },
    [{ name: 'v', ...source }],
  ];
  const variable = (valueFrom: object) => [{ env: [{ name: 'X', valueFrom }] }, []];

  test.concurrent.each([
    ['no-map', ...volume({ configMap: { name: 'absent' } })],
    ['no-map-key', ...volume({ configMap: { name: 'empty', items } })],
    ['no-secret-key', ...volume({ secret: { secretName: 'empty', items } })],
    ['no-projection', ...volume({ projected: { sources: [{ secret: { name: 'absent' } }] } })],
    ['no-variable', ...variable({ secretKeyRef: { name: 'absent', key: 'b' } })],
    ['no-variable-key', ...variable({ configMapKeyRef: { name: 'empty', key: 'b' } })],
  ])("%s: the simulated node uses the real kubelet's words", async (name, container, volumes) => {
    const { client } = cluster;
    for (const kind of [Secret, ConfigMap])
      await client.apply(kind.manifest({ metadata: { name: 'empty', namespace } }));
    const spec = { volumes, containers: [{ name: 'c', image: BUSYBOX_IMAGE, ...container }] };
    const pod = await eventually(() => client.create(Pod.manifest({ metadata: { name, namespace }, spec })));
    const [obstacle] = obstaclesOf(pod, (_, source) => (source === 'empty' ? [] : undefined));
    await eventually(async () => {
      const events = await client.list(Event, { fields: { 'involvedObject.uid': pod.metadata.uid } });
      expect(events.map(({ message }) => message?.replace(/^Error: /, ''))).toContain(obstacle.message);
    });
  });
}
