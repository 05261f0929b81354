import { userRoles } from '@evenkeel/operator/internal';
import { Deployment, type JsonRecord, messageOf, PodDisruptionBudget, rbacFor } from '@evenkeel/runtime';
import { CONTROLLER_NAMES, crdsOf } from '../controllers/catalog';
import { installationFor, podSettings } from '../manifests/installation';
import { DEFAULT_IMAGE } from '../controllers/images';
import { USER_RESOURCES } from '../controllers/user-roles';

// The chart's templates put the release's own names in the place of these.
const PLACEHOLDERS = { managerAccount: 'placeholder-account', namespace: 'placeholder-namespace' };
const LEASE = { name: 'placeholder-lease', namespace: PLACEHOLDERS.namespace };
const WATCHED = 'placeholder-watched';

/** What every installation has, or can have. */
export function commonModel(managerAccount = PLACEHOLDERS.managerAccount): JsonRecord {
  const objects = installationFor(
    { ...PLACEHOLDERS, managerAccount, image: DEFAULT_IMAGE },
    'placeholder-name',
  );
  return {
    optionalRbac: {
      election: rbacFor([], { leaderElection: LEASE }),
      shards: rbacFor([], { leaderElection: { ...LEASE, shards: 1 } }),
      secureMetrics: rbacFor([], { metrics: { authorize: true } }),
    },
    userRoles: userRoles(`${managerAccount}:${PLACEHOLDERS.namespace}`, USER_RESOURCES),
    deployment: objects.find(({ kind }) => kind === Deployment.kind),
    budget: objects.find(({ kind }) => kind === PodDisruptionBudget.kind),
  };
}

/** Every set of controllers but the empty one. */
export function choices(): string[][] {
  return CONTROLLER_NAMES.reduce<string[][]>(
    (sets, name) => [...sets, ...sets.map((set) => [...set, name])],
    [[]],
  ).slice(1);
}

/** What follows from one choice of controllers, which may depend on each other; or why they cannot run together. */
export function choiceModel(names: string[]): JsonRecord {
  const settings = podSettings({ ...PLACEHOLDERS, controllers: names });
  try {
    const controllers = settings.controllers.map((entry) => entry.create(settings));
    return {
      names,
      lease: settings.leaderElection?.name,
      crds: crdsOf(settings.controllers).map(({ metadata }) => metadata.name ?? ''),
      rbac: rbacFor(controllers, { watchNamespaces: [WATCHED] }),
    };
  } catch (error) {
    return { refusal: messageOf(error) };
  }
}
