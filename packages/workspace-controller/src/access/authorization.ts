import { Attribute } from '@evenkeel/devworkspace-api';
import {
  componentKindRefusal,
  componentRefusal,
  editorOf,
  sccRefusal,
} from '@evenkeel/devworkspace-api/internal';
import { type AdmissionUser, type Kind, stringAt } from '@evenkeel/runtime';
import { mutatingWebhooks } from '../cluster/views';
import type { Pass } from '../lifecycle/pass';

// The manager acts with its own rights, and admission cannot see what a devfile imports. So the flattened
// devfile is held to the rights of whoever last edited the workspace. Each function gives a reason to refuse.

const NEEDS_ADMISSION =
  'needs the admission server, which records whose rights to check, and a workspace made under it';

/**
 * A start is always reviewed. A repair is reviewed only before it makes something new, because it goes
 * by a record on the Deployment, which the namespace's editors can change.
 */
export type Occasion = 'start' | 'repair';

function editor({ workspace, cache }: Pass): AdmissionUser | undefined {
  return editorOf(workspace, cache.list(mutatingWebhooks)[0]);
}

export async function refusalOfScc(pass: Pass, scc: string): Promise<string | undefined> {
  if (!/^[a-z0-9][-a-z0-9.]*$/.test(scc)) return `${JSON.stringify(scc)} is not the name of an SCC`;
  const { client, cache, namespace, workspace, setup } = pass;
  const user = editor(pass);
  if (user) return sccRefusal(client, user, { scc, namespace });
  const visible = [workspace.spec?.template, setup.configuration.read(cache).workspace.defaultTemplate];
  const isVisible = visible.some((template) => stringAt(template?.attributes, Attribute.scc) === scc);
  return isVisible ? undefined : `an inherited SCC (${scc}) ${NEEDS_ADMISSION}`;
}

export async function refusalOfComponent(
  pass: Pass,
  { component, kind, isImported }: { component: string; kind: Kind; isImported: boolean },
): Promise<string | undefined> {
  const banned = componentKindRefusal(kind);
  if (banned) return banned;
  const user = editor(pass);
  if (user) return componentRefusal(pass.client, user, { component, kind, namespace: pass.namespace });
  return isImported ? `an imported Kubernetes component ${NEEDS_ADMISSION}` : undefined;
}
