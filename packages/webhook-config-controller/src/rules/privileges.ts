import { manifestReader, within } from '@evenkeel/devfile/internal';
import { Attribute, Route, type Template } from '@evenkeel/devworkspace-api';
import {
  type Actor,
  componentKind,
  componentRefusal,
  deployedManifests,
  mayAct,
  sccRefusal,
} from '@evenkeel/devworkspace-api/internal';
import { type AdmissionUser, DeniedError, jsonEqual, valueAt } from '@evenkeel/runtime';
import { denyingErrors } from './devfile-validation';

/** A change to a devfile, and who is making it. */
export interface Edit extends Actor {
  readonly before: Template | undefined;
  readonly after: Template;

  readonly manager: AdmissionUser;
}

/** Each costs several requests to the API server, which waits for the verdict. */
const MAX_REVIEWED_COMPONENTS = 50;
const MANAGER_VERBS = ['get', 'create', 'patch', 'delete'];

function denyIf(refusal: string | undefined): void {
  if (refusal !== undefined) throw new DeniedError(refusal);
}

/** A workspace's SCC is granted to its account, so whoever names one must be able to use it. */
export async function checkScc(edit: Edit, isImmutable: boolean): Promise<void> {
  const [was, scc] = [edit.before, edit.after].map((template) =>
    valueAt(template?.attributes, Attribute.scc),
  );
  if (jsonEqual(was, scc)) return;
  if (scc !== undefined && typeof scc !== 'string')
    throw new DeniedError(`failed to read ${Attribute.scc} attribute in DevWorkspace: expected text`);
  if (was !== undefined && isImmutable)
    throw new DeniedError(`${Attribute.scc} attribute cannot be modified after being set`);
  if (scc === undefined) return;
  if ((await edit.client.discover(Route.apiVersion)).length === 0)
    throw new DeniedError('specifying additional SCCs is only permitted on OpenShift');
  if (scc === '') throw new DeniedError(`empty value for attribute ${Attribute.scc} is invalid`);
  denyIf(await sccRefusal(edit, scc));
}

/** The manager creates inlined objects with its own rights, so the user must have those rights too. */
export async function checkKubernetesComponents(edit: Edit): Promise<void> {
  const { before, after, manager, client } = edit;
  const reviewed = new Map(deployedManifests(before).map(({ name, inlined }) => [name, inlined]));
  // One that has only a URI is never created.
  const changed = deployedManifests(after).filter(({ name, inlined, uri }) =>
    inlined ? reviewed.get(name) !== inlined : !uri,
  );
  if (changed.length > MAX_REVIEWED_COMPONENTS)
    throw new DeniedError(
      `at most ${MAX_REVIEWED_COMPONENTS} Kubernetes components can be added or changed at once`,
    );

  const read = manifestReader();
  for (const { name: component, inlined } of changed) {
    if (!inlined) throw new DeniedError('kubernetes component does not define inlined content');
    const object = denyingErrors(() =>
      within(`failed to read content for component ${component}`, () => read(inlined)),
    );
    const type = `${object.apiVersion}, Kind=${object.kind}`;
    const kind = await componentKind(client, object);
    if (typeof kind !== 'object')
      throw new DeniedError(kind ?? `the cluster does not serve ${type} defined in component ${component}`);
    denyIf(await componentRefusal(edit, component, kind));
    for (const verb of MANAGER_VERBS) {
      if (await mayAct({ ...edit, user: manager }, verb, kind)) continue;
      throw new DeniedError(
        `devworkspace controller serviceaccount does not have permissions to manage kind ${kind.kind} defined in component ${component} -- an administrator needs to grant the devworkspace operator permissions ('*') ${type} to use this DevWorkspace`,
      );
    }
  }
}
