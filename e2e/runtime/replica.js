// One replica for the leader election tests. While it leads, it writes its name to a ConfigMap without pause.
const { ConfigMap, createLogger, createManager, defineController } = require('@evenkeel/runtime');

const { access, namespace, leaderElection } = JSON.parse(process.argv[2]);
const cluster = { name: 'test', server: access.server, caData: btoa(access.ca) };
let count = 0;

const controller = defineController({
  name: 'writer',
  for: ConfigMap,
  access: [{ kind: ConfigMap, verbs: ['patch'] }],
  async reconcile(object, { client, log }) {
    // It ignores its signal and every error, so only the client can stop it.
    for (;;) {
      try {
        await client.patch(ConfigMap, object, {
          data: { writer: leaderElection.identity, count: `${++count}` },
        });
      } catch (error) {
        log.info('Write refused', { error });
        return;
      }
      await new Promise((resolve) => setTimeout(resolve, 100));
      if (process.env.FREEZE_AFTER === `${count}`) process.kill(process.pid, 'SIGSTOP');
    }
  },
});

createManager({
  controllers: [controller],
  kubeConfig: {
    getCurrentCluster: () => cluster,
    getCurrentUser: () => ({ name: 'test', token: access.token }),
  },
  logger: createLogger({ format: 'json' }),
  watchNamespaces: [namespace],
  leaderElection,
}).run();
