import { isList, isRecord, jsonEqual, type PodSpec, Quantity, stringAt } from '@evenkeel/runtime';

/** What the API server fills in. It also leaves out what is false or empty. */
const DEFAULTS: Readonly<Record<string, unknown>> = {
  terminationMessagePath: '/dev/termination-log',
  terminationMessagePolicy: 'File',
  dnsPolicy: 'ClusterFirst',
  restartPolicy: 'Always',
  schedulerName: 'default-scheduler',
  terminationGracePeriodSeconds: 30,
  protocol: 'TCP',
  defaultMode: 0o644,
  apiVersion: 'v1',
  expirationSeconds: 3600,
  divisor: '0',
  readOnly: false,
  hostNetwork: false,
  hostPID: false,
  hostIPC: false,
  stdin: false,
  tty: false,
  ...{ timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3, scheme: 'HTTP' },
};

/** The field by which a list's items are told apart. Their order changes nothing. */
const KEYS: Readonly<Record<string, string>> = {
  containers: 'name',
  initContainers: 'name',
  volumes: 'name',
  env: 'name',
  ports: 'name',
  imagePullSecrets: 'name',
  volumeMounts: 'mountPath',
};

/** An alias, and what is ours in every pod and does the same: the scripts of hooks, and the helper containers' program. */
const NO_CHANGE =
  /^serviceAccount$|\.lifecycle\.\w+\.exec|^initContainers\[(project-clone|workspace-restore|init-persistent-home)\]\.(image|command|args)$/;
const AMOUNT = /\.(limits|requests)\.|\.sizeLimit$/;

/** The leaves of a value, by their paths. */
function leavesOf(value: unknown, path: string, field: string): [string, unknown][] {
  if (NO_CHANGE.test(path) || value === undefined || value === null || value === '') return [];
  if (value === DEFAULTS[field]) return [];
  if (isList(value)) {
    const key = KEYS[field];
    return value.flatMap((item, index): [string, unknown][] => {
      if (!key) return leavesOf(item, `${path}.${index}`, '');
      const at = `${path}[${stringAt(item, key) ?? index}]`;
      return [[at, true], ...leavesOf(item, at, '')];
    });
  }
  if (isRecord(value))
    return Object.entries(value).flatMap(([name, child]) =>
      leavesOf(child, path ? `${path}.${name}` : name, name),
    );
  const isAmount = AMOUNT.test(path) && (typeof value === 'string' || typeof value === 'number');
  return [[path, (isAmount ? Quantity.tryParse(value) : undefined) ?? value]];
}

function isSame(a: unknown, b: unknown): boolean {
  return a instanceof Quantity && b instanceof Quantity ? a.compare(b) === 0 : jsonEqual(a, b);
}

/**
 * How a pod differs from an earlier one, such as `loses volumes[cache]`. It names fields and never values, which
 * may be passwords. With `isPartial`, the containers and volumes that the new one lacks are somebody else's to add.
 */
export function podChanges(before: PodSpec, after: PodSpec, isPartial = false): string[] {
  const [had, has] = [new Map(leavesOf(before, '', '')), new Map(leavesOf(after, '', ''))];
  const paths = [...new Set([...had.keys(), ...has.keys()])].filter(
    (path) => !isSame(had.get(path), has.get(path)),
  );
  const items = paths.filter((path) => path.endsWith(']'));
  const isServers = (path: string): boolean => !has.has(path) && path.endsWith('.imagePullPolicy');
  return paths
    .filter((path) => !isServers(path))
    .filter((path) => !items.some((item) => path.startsWith(`${item}.`)))
    .filter(
      (path) =>
        !(isPartial && !has.has(path) && /^(containers|initContainers|volumes)\[[^\]]*\]$/.test(path)),
    )
    .map((path) => `${had.has(path) ? (has.has(path) ? 'changes' : 'loses') : 'gains'} ${path}`);
}
