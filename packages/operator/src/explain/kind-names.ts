import { declareKind, type Kind, listAt, stringAt, valueAt } from '@evenkeel/runtime';
import type { Connection } from '@evenkeel/runtime/internal';

/** The versions of each group, in the server's order of preference. */
async function servedVersions({
  api,
}: Connection): Promise<{ group: string; version: string; path: string }[]> {
  const groups = listAt(await api.json({ method: 'GET', path: '/apis' }), 'groups');
  return [
    { group: '', version: 'v1', path: '/api/v1' },
    ...groups.flatMap((entry) =>
      listAt(entry, 'versions').map((one) => {
        const [group = '', version = ''] = [stringAt(entry, 'name'), stringAt(one, 'version')];
        return { group, version, path: `/apis/${encodeURIComponent(group)}/${encodeURIComponent(version)}` };
      }),
    ),
  ];
}

/**
 * The kinds that kubectl would take the text for, its first choice first: by the kind, the singular, the plural or a
 * short name, perhaps followed by `.GROUP` or `.VERSION.GROUP`.
 */
export async function kindsNamed(connection: Connection, text: string): Promise<Kind[]> {
  const [wanted = '', ...rest] = text.toLowerCase().split('.');
  const suffix = rest.join('.');
  const versions = (await servedVersions(connection)).filter(
    ({ group, version }) =>
      !suffix ||
      `${group}.`.startsWith(`${suffix}.`) ||
      suffix === `${version}.${group}` ||
      (!group && suffix === version),
  );
  const found = await Promise.all(
    versions.map(async ({ group, version, path }) => {
      // One aggregated server that is down must not hide the other kinds.
      const document = await connection.api.json({ method: 'GET', path }).catch(() => undefined);
      return listAt(document, 'resources').flatMap((resource) => {
        const [plural = '', singular, kind = ''] = ['name', 'singularName', 'kind'].map((key) =>
          stringAt(resource, key),
        );
        const isFull = [plural, singular, kind.toLowerCase()].includes(wanted);
        if (plural.includes('/') || !(isFull || listAt(resource, 'shortNames').includes(wanted))) return [];
        const scope = valueAt(resource, 'namespaced') ? 'Namespaced' : 'Cluster';
        return { isFull, kind: declareKind({ group, version, kind, plural, scope }) };
      });
    }),
  );
  const kinds = found
    .flat()
    .sort((a, b) => Number(b.isFull) - Number(a.isFull))
    .map(({ kind }) => kind);
  return kinds.filter((kind, index) => kinds.findIndex(({ group }) => group === kind.group) === index);
}
