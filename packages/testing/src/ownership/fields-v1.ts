import { isRecord, type JsonRecord } from '@evenkeel/runtime';
import { type FieldPath, SEPARATOR } from './field-paths';

interface Branch {
  isOwned: boolean;
  readonly children: Map<string, Branch>;
}

/** Reads the tree in a `managedFields` entry, where a leaf or a `.` marks what is owned. */
export function parseFieldsV1(tree: unknown, path: FieldPath = '', found: FieldPath[] = []): FieldPath[] {
  const entries = Object.entries(isRecord(tree) ? tree : {});
  if (entries.length === 0 && path) found.push(path);
  for (const [step, child] of entries)
    parseFieldsV1(child, step === '.' ? path : path + SEPARATOR + step, found);
  return found;
}

export function formatFieldsV1(paths: Iterable<FieldPath>): JsonRecord {
  const root: Branch = { isOwned: false, children: new Map() };
  for (const path of [...paths].sort()) {
    let branch = root;
    for (const step of path.split(SEPARATOR).slice(1)) {
      const child = branch.children.get(step) ?? { isOwned: false, children: new Map<string, Branch>() };
      branch.children.set(step, child);
      branch = child;
    }
    branch.isOwned = true;
  }
  const format = ({ isOwned, children }: Branch): JsonRecord => {
    const tree: Record<string, unknown> = isOwned && children.size > 0 ? { '.': {} } : {};
    for (const [step, child] of children) tree[step] = format(child);
    return tree;
  };
  return format(root);
}
