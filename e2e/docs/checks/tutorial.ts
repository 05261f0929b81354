import { readFileSync } from 'node:fs';
import { eventually, kubectl } from '../../support';
import { firstBlock } from '../pages';
import type { Checks } from './check';

const MAIN = 'docs/tutorial/src/main.ts';
const CLUSTER = 'docs/tutorial/src/cluster.ts';

export const tutorialChecks: Checks = {
  'docs/tutorial/src/website.ts': 'docs/tutorial/src/controller.test.ts',
  'docs/tutorial/src/controller.ts': 'docs/tutorial/src/controller.test.ts',
  [CLUSTER]: MAIN,

  // The commands of the last step.
  async [MAIN]({ start }) {
    const cluster = start({ path: CLUSTER });
    const manifests = start({ args: ['manifests'] });
    const [, kubeconfig] = await cluster.waitFor(/^export KUBECONFIG="(.+?)" PATH=".+"$/m, {
      timeoutMs: 240_000,
    });
    const run = (command: string, input?: string) => kubectl(kubeconfig, command.split(' '), input);
    await manifests.exited;
    await run('apply --server-side -f -', manifests.stdout());
    // Unlike a reader, this can outrun the CRD's first status and its discovery.
    await eventually(() => run('wait --for=condition=Established crd/websites.example.dev'));
    const operator = start({ kubeconfig });
    await eventually(() => run('apply -f -', firstBlock('docs/tutorial.md', 'yaml')));
    await run('create configmap blog --from-literal TITLE=Hello');
    await run('wait --for=condition=Ready website/blog --timeout=120s');
    expect(await run('get pods')).toMatch(/^blog-.* Running /m);
    expect(await operator.stop()).toMatchObject({ code: 0 });

    await cluster.stop('SIGINT');
    await eventually(() => expect(() => readFileSync(kubeconfig)).toThrow(/ENOENT/));
  },
};
