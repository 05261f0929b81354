import { execFile } from 'node:child_process';
import { dirname, join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { ensureTool } from './tools';

export const CHART = join(__dirname, '../../apps/manager/chart');

/** Keeps Helm away from the user's own cluster, plugins and caches. */
export function helmEnvironment(kubeconfig: string): NodeJS.ProcessEnv {
  return { PATH: process.env.PATH, KUBECONFIG: kubeconfig, HOME: dirname(kubeconfig) };
}

/** Runs the real Helm, and resolves to both its outputs. The values are for `--values -`. */
export async function helm(kubeconfig: string, args: readonly string[], values?: object) {
  const path = await ensureTool('helm');
  const options = { env: helmEnvironment(kubeconfig), maxBuffer: 2 ** 26 };
  return new Promise<{ stdout: string; stderr: string }>((resolve, reject) => {
    const child = execFile(
      path,
      [...args, ...(values ? ['--values=-'] : [])],
      options,
      (error, stdout, stderr) => (error ? reject(error) : resolve({ stdout, stderr })),
    );
    // If it ends without reading, its exit code says why.
    child.stdin?.on('error', () => undefined).end(JSON.stringify(values));
  });
}

export function objectsIn(yaml: string) {
  return parseAllDocuments(yaml, { version: '1.1' })
    .map((document) => document.toJS())
    .filter(Boolean);
}

/** What the chart renders, with no cluster. */
export async function renderChart(values: object, { name = 'evenkeel', namespace = 'ops' } = {}) {
  const args = ['template', name, CHART, `--namespace=${namespace}`];
  return objectsIn((await helm('/nonexistent/kubeconfig', args, values)).stdout);
}
