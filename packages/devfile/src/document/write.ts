import { stringify } from 'yaml';

/** YAML with sorted keys that means the same to YAML 1.1 readers, such as kubectl, and to YAML 1.2 readers. */
export function toYaml(value: unknown): string {
  return stringify(value, {
    compat: 'yaml-1.1',
    sortMapEntries: true,
    aliasDuplicateObjects: false,
    lineWidth: 0,
  });
}
