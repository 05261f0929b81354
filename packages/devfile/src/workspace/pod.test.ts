import { Annotation, Attribute, type Template } from '@evenkeel/devworkspace-api';
import { container, envOf, mountAt, names, project, render } from './workspace.fixture';

const tools = container('tools');

describe('containers', () => {
  it('have ports, sources and variables in order', async () => {
    const endpoints = [
      { name: 'a-rather-long-name', targetPort: 80 },
      { name: 'same', targetPort: 80 },
    ];
    const { main } = await render(
      {
        attributes: {
          workspaceEnv: [
            { name: 'Z', value: '1' },
            { name: 'A', value: '2' },
          ],
        },
        components: [
          container('tools', { endpoints, sourceMapping: '/src', env: [{ name: 'OWN', value: '1' }] }),
        ],
        projects: [project('app', 'go/app')],
      },
      {
        global: { routing: { proxyConfig: { httpProxy: 'proxy', noProxy: '.local' } } },
        apiServerHost: '10.0.0.1',
      },
    );
    expect(main?.ports).toEqual([{ name: '80-http', containerPort: 80, protocol: 'TCP' }]);
    expect(envOf(main)).toMatchObject({
      PROJECT_SOURCE: '/src/go/app',
      DEVWORKSPACE_ID: 'ws1',
      NO_PROXY: '.local,10.0.0.1',
    });
    expect(names(main?.env).join(' ')).toMatch(
      /^PROJECTS_ROOT PROJECT_SOURCE \w+ OWN .* DISPLAY Z A DEVWORKSPACE_METADATA /,
    );
  });

  it.each([
    [{}, '128Mi', '256Mi'],
    [{ memoryRequest: '1Gi' }, '1Gi', '1Gi'],
    [{ memoryLimit: '64Mi' }, '64Mi', '64Mi'],
  ])('get defaults that give way to %j', async (fields, request, limit) => {
    const { main } = await render({ components: [container('tools', fields)] });
    expect(main?.resources).toEqual({ requests: { memory: request }, limits: { memory: limit } });
  });

  it('are capped after overrides, init containers too', async () => {
    const overrides = {
      [Attribute.containerOverrides]: { resources: { limits: { memory: '8Gi', 'nvidia.com/gpu': 1 } } },
    };
    const { main, pod } = await render(
      { components: [container('tools', { memoryRequest: '4Gi' }, overrides)], projects: [project('app')] },
      { settings: { containerResourceCaps: { limits: { memory: '512Mi', cpu: 0 } } } },
    );
    expect(main?.resources).toEqual({
      requests: { memory: '512Mi' },
      limits: { memory: '512Mi', 'nvidia.com/gpu': '1' },
    });
    expect(pod?.initContainers?.[0]?.resources?.limits).toEqual({ memory: '512Mi', cpu: '1' });
  });

  it.each([
    ['is zero', { memoryLimit: '0' }, {}],
    ['is set to null', {}, { resources: { limits: { memory: null } } }],
    ['goes with all resources', {}, { resources: { $patch: 'delete' } }],
  ])('are capped when the limit %s', async (_how, fields, overrides) => {
    const { main } = await render(
      { components: [container('tools', fields, { [Attribute.containerOverrides]: overrides })] },
      { settings: { containerResourceCaps: { limits: { memory: '512Mi', cpu: 1 } } } },
    );
    expect(main?.resources?.limits).toEqual({ memory: '512Mi' });
  });

  it.each(['8080', 'web--ui'])('name the port of endpoint %s as Kubernetes allows', async (name) => {
    const { main } = await render({
      components: [container('tools', { endpoints: [{ name, targetPort: 8080 }] })],
    });
    expect(names(main?.ports)).toEqual(['8080-http']);
  });

  it('have each variable once, with the value that a kubelet would give it', async () => {
    const env = [
      ['DISPLAY', ':1'],
      ['VNC', '$(DISPLAY) $$(DISPLAY)'],
      ['OPTS', '-a'],
      ['OPTS', '$(OPTS) -b'],
      ['LATER', '$(OPTS)'],
    ].map(([name, value]) => ({ name, value }));
    const { main } = await render({ components: [container('tools', { env })] });
    expect(names(main?.env)).toEqual([...new Set(names(main?.env))]);
    expect(envOf(main)).toMatchObject({
      DISPLAY: ':0',
      VNC: ':1 $$(DISPLAY)',
      OPTS: '-a -b',
      LATER: '$(OPTS)',
    });
  });

  it('cannot double a variable without end', async () => {
    const env = Array(60).fill({ name: 'A', value: '$(A)$(A)' });
    await expect(render({ components: [container('tools', { env })] })).rejects.toThrow('limit of 128 KiB');
  });

  it.each(['"${PROJECT_SOURCE}"/web', '${PROJECT_SOURCE}/web\n'])('run a hook in %j', async (workingDir) => {
    const { main } = await render(hooked({ workingDir }));
    expect(main?.lifecycle?.postStart?.exec?.command?.[2]).toContain('cd -- "${PROJECT_SOURCE}/web" ');
  });

  it('run in order: clone, home, preStart, configured', async () => {
    const { pod, main } = await render(
      {
        components: [tools, container('prepare')],
        commands: [{ id: 'prepare', apply: { component: 'prepare' } }],
        events: { preStart: ['prepare'] },
        projects: [project('app')],
      },
      {
        settings: {
          persistUserHome: { enabled: true },
          initContainers: [
            { name: 'audit', image: 'audit' },
            { name: 'init-persistent-home', args: ['mine'] },
          ],
        },
      },
    );
    expect(names(pod?.initContainers)).toEqual(['project-clone', 'init-persistent-home', 'prepare', 'audit']);
    expect(names(pod?.containers)).toEqual(['tools']);
    expect(pod?.initContainers?.[1]).toMatchObject({
      image: 'tools-image',
      command: ['/bin/sh', '-c'],
      args: ['mine'],
    });
    expect(mountAt(pod?.initContainers?.[1], '/projects')).toBeUndefined();
    expect(mountAt(main, '/home/user/')?.subPath).toBe('ws1/persistent-home');
  });

  it('get hooks in the mode that the workspace and the configuration ask for', async () => {
    const { main } = await render(
      {
        components: [tools],
        commands: [{ id: 'run', exec: { component: 'tools', commandLine: 'make' } }],
        events: { postStart: ['run'], preStop: ['run'] },
      },
      {
        settings: { postStartTimeout: '1m30s' },
        metadata: { annotations: { [Annotation.debugStart]: 'true' } },
      },
    );
    expect(main?.lifecycle?.postStart?.exec?.command?.[2]).toMatch(/make.*after 90s.*sleep 300/s);
    expect(main?.lifecycle?.preStop?.exec?.command?.[2]).toContain('make');
  });

  it('share one volume for the tokens of a directory', async () => {
    const serviceAccountTokens = ['a', 'b'].map((name) => ({ name, path: name, mountPath: '/tokens' }));
    const { pod, main } = await render(
      { components: [tools] },
      { settings: { serviceAccount: { serviceAccountTokens } } },
    );
    expect(
      pod?.volumes?.find(({ name }) => name === mountAt(main, '/tokens')?.name)?.projected?.sources,
    ).toHaveLength(2);
  });
});

describe('storage', () => {
  const stored = (type: string, ...volumes: NonNullable<Template['components']>): Template => ({
    attributes: { [Attribute.storageType]: type },
    components: [tools, ...volumes],
  });
  const sized = (name: string, size: string, ephemeral = false) => ({ name, volume: { size, ephemeral } });

  it('gives each workspace its own directory of the shared claim', async () => {
    const { claim, main, pod } = await render(stored('common', sized('scratch', '1Gi', true)), {
      sharedClaimName: 'claim-che-workspace',
      namespaceSettings: { commonPVCSize: '3Gi', ignoredUnrecoverableEvents: [] },
    });
    expect(claim).toMatchObject({
      metadata: { name: 'claim-che-workspace' },
      spec: { resources: { requests: { storage: '3Gi' } } },
    });
    expect(claim?.metadata.ownerReferences).toBeUndefined();
    expect(main?.volumeMounts?.slice(0, 2).map(({ subPath }) => subPath)).toEqual(['ws1', 'ws1/projects']);
    expect(pod?.volumes).toContainEqual({ name: 'scratch', emptyDir: { sizeLimit: '1Gi' } });
  });

  it.each([
    ['10Gi', []],
    ['10Gi', [sized('cache', '1Gi')]],
    ['20Gi', [sized('cache', '20Gi')]],
    ['3Gi', [sized('cache', '1Gi'), sized('projects', '2Gi'), sized('scratch', '5Gi', true)]],
  ])('sizes a claim of its own at %s for %j', async (size, volumes) => {
    const { claim, main } = await render(stored('per-workspace', ...volumes));
    expect(claim?.spec?.resources?.requests?.storage).toBe(size);
    expect(mountAt(main, '/projects')).toMatchObject({ name: 'storage-ws1', subPath: 'projects' });
  });

  it.each<[string, Template]>([
    ['it is ephemeral', stored('ephemeral')],
    [
      'only the clone container mounts the projects',
      { components: [container('tools', { mountSources: false })], projects: [project('app')] },
    ],
  ])('needs no claim when %s', async (_when, template) => {
    const { claim, pod } = await render(template);
    expect(claim).toBeUndefined();
    expect(pod?.volumes).toContainEqual({ name: 'projects', emptyDir: {} });
  });

  it('starts without a persistent home that does not fit, and warns', async () => {
    const { resolved } = await render(stored('', sized('persistent-home', '1Gi')), {
      settings: { persistUserHome: { enabled: true } },
    });
    expect(resolved.warnings).toEqual([
      expect.stringContaining('Info: unable to setup home persistence: addition of'),
    ]);
    expect(names(resolved.template.components)).toEqual(['tools', 'persistent-home']);
  });
});

const endpoints = [{ name: 'web', targetPort: 80 }];
const numbered = (length: number) => Array.from({ length }, (_, index) => container(`c${index}`));
const hooked = (exec: object): Template => ({
  components: [tools],
  commands: [{ id: 'run', exec: { component: 'tools', commandLine: '', ...exec } }],
  events: { postStart: ['run'] },
});

it.each<[string, Template]>([
  ['1 error occurred:\n\t* duplicate key: tools\n\n', { components: [tools, tools] }],
  [
    '2 errors occurred:\n\t* devfile contains multiple endpoint entries',
    { components: [container('a', { endpoints }), container('b', { endpoints })] },
  ],
  [
    'env variable PROJECT_SOURCE is reserved',
    { components: [container('a', { env: [{ name: 'PROJECT_SOURCE', value: '' }] })] },
  ],
  [
    'cpuRequest is greater than cpuLimit.',
    { components: [container('a', { cpuRequest: '2', cpuLimit: '1' })] },
  ],
  [
    'error parsing memoryLimit requirement for component a',
    { components: [container('a', { memoryLimit: '2GB' })] },
  ],
  [
    'volume mount m2 belonging to the container component a',
    { components: [container('a', { volumeMounts: [{ name: 'm2' }] })] },
  ],
  [
    'Error provisioning storage: configured storage type not supported: "async"',
    { attributes: { [Attribute.storageType]: 'async' } },
  ],
  ['restore-workspace attribute as true or false', { attributes: { [Attribute.restore]: 'maybe' } }],
  [
    'Invalid devfile: found multiple projects with the same clone path (a)',
    { projects: [project('a'), project('b', 'a')] },
  ],
  ['selected starter project x not found', { attributes: { [Attribute.starterProject]: 'x' } }],
  ['the value of A must be text', { attributes: { workspaceEnv: [{ name: 'A', value: 1.1 }] } }],
  [
    'Error processing devfile: failed to process postStart event run: container component with name x not found',
    hooked({ component: 'x' }),
  ],
  ['env vars in postStart command run are unsupported', hooked({ env: [{ name: 'A', value: '' }] })],
  ['more than the limit of 200 components', { components: numbered(201) }],
  [
    'postStart commands are longer than the limit of 128 KiB',
    { ...hooked({ commandLine: 'x'.repeat(100_000) }), events: { postStart: Array(9999).fill('run') } },
  ],
  [
    'the containers are larger than the limit of 2 MiB',
    { components: numbered(200), attributes: { workspaceEnv: [{ name: 'A', value: 'x'.repeat(500_000) }] } },
  ],
])('blames the devfile for: %j', async (message, template) => {
  await expect(render(template)).rejects.toMatchObject({
    message: expect.stringContaining(message),
    reason: 'BadRequest',
  });
});
