import {
  DevWorkspace,
  DevWorkspaceOperatorConfig,
  DevWorkspaceTemplate,
  type Template,
} from '@evenkeel/devworkspace-api';
import {
  type DefinedKind,
  isManifest,
  isRecord,
  type JsonRecord,
  listAt,
  type Manifest,
  stringAt,
  valueAt,
} from '@evenkeel/runtime';
import { YamlDocument } from '@evenkeel/runtime/internal';
import { isMap, isScalar } from 'yaml';
import { LIMITS } from '../limits';
import { compact } from '../lists';
import { decode, type DecodeOptions } from './decode';

const TEXT = { type: 'string' };
const TEXT_MAP = { type: 'object', additionalProperties: TEXT };
const OPEN = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
const METADATA = {
  ...OPEN,
  properties: { name: TEXT, namespace: TEXT, labels: TEXT_MAP, annotations: TEXT_MAP },
};
const DATA = { data: TEXT_MAP, stringData: TEXT_MAP, binaryData: TEXT_MAP };
const KINDS: readonly DefinedKind[] = [DevWorkspace, DevWorkspaceTemplate, DevWorkspaceOperatorConfig];

/** A pure memo: building a schema takes a few milliseconds. */
const knownFields = new Map<DefinedKind, JsonRecord>();

function fieldsOf(kind: DefinedKind): JsonRecord {
  const fields =
    knownFields.get(kind) ??
    valueAt(listAt(kind.crd(), 'spec', 'versions')[0], 'schema', 'openAPIV3Schema', 'properties');
  if (!isRecord(fields)) throw new TypeError(`${kind.kind} has no schema`);
  knownFields.set(kind, fields);
  return fields;
}

/** The text of a top-level field. */
function header(document: YamlDocument, name: string): string | undefined {
  const { root } = document;
  const node = isMap(root) ? document.enter(document.fields(root, 0).get(name), 0) : undefined;
  return isScalar(node) ? node.source : undefined;
}

function present(document: YamlDocument | undefined): YamlDocument {
  if (!document) throw new Error('the file is empty');
  return document;
}

interface Devfile {
  readonly template: Template;
  readonly metadata: unknown;
}

/** `decode` has checked the fields. */
const isTemplate = (value: unknown): value is Template => isRecord(value);

function templateIn(document: YamlDocument, options?: DecodeOptions): Devfile {
  const content = valueAt(fieldsOf(DevWorkspaceTemplate), 'spec', 'properties');
  const properties = { ...(isRecord(content) && content), schemaVersion: TEXT, metadata: METADATA };
  const decoded = decode(document, { type: 'object', properties }, options);
  const { schemaVersion, metadata, ...template } = isRecord(decoded) ? decoded : {};
  return { template: isTemplate(template) ? template : {}, metadata };
}

function devfileIn(document: YamlDocument, options?: DecodeOptions): Devfile | undefined {
  const version = header(document, 'schemaVersion');
  if (version === undefined) return undefined;
  if (/^2\.\d/.test(version)) return templateIn(document, options);
  throw new Error(
    `failed to convert devfile to DevWorkspaceTemplate: could not process devfile: unsupported schemaVersion '${version}'`,
  );
}

/** Reads a Kubernetes object. Of other kinds than ours, only the common fields are checked. */
function objectIn(document: YamlDocument, options?: DecodeOptions): JsonRecord {
  const name = header(document, 'kind');
  const kind = KINDS.find((known) => known.kind === name);
  const common = { apiVersion: TEXT, kind: TEXT, metadata: METADATA };
  const schema = kind
    ? { type: 'object', properties: { ...fieldsOf(kind), ...common } }
    : { ...OPEN, properties: { ...common, ...((name === 'ConfigMap' || name === 'Secret') && DATA) } };
  const object = decode(document, schema, options);
  return { metadata: {}, ...(isRecord(object) && object) };
}

/** A devfile's name is free text, such as `Node.js Runtime`. */
function objectName(title = ''): string | undefined {
  return title
    .slice(0, 63)
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.join('-');
}

/** Reads the bare content of a devfile, such as a workspace's `flattened.devworkspace.yaml`. */
export function readTemplate(text: string): Template {
  // It holds all imports together, so the limits on one of them do not apply.
  return templateIn(present(YamlDocument.parse(text))).template;
}

/** Reads the content of a devfile, a DevWorkspace or a DevWorkspaceTemplate. `source` names it in errors. */
export function readDevfile(text: string, source = 'the devfile'): Template {
  const [document] = YamlDocument.parseAll(text, { limits: LIMITS });
  const devfile = document && devfileIn(document);
  if (devfile) return devfile.template;
  const kind = document && header(document, 'kind');
  if (!document || (kind !== DevWorkspace.kind && kind !== DevWorkspaceTemplate.kind)) {
    throw new Error(`could not find devfile or devworkspace object at '${source}'`);
  }
  const { spec } = objectIn(document);
  const template = kind === DevWorkspace.kind ? valueAt(spec, 'template') : spec;
  return isTemplate(template) ? template : {};
}

/** Reads the one object of a Kubernetes component. Those of one workspace share `spent`, and so one limit. */
export function readManifest(text: string, spent = { tokens: 0 }): Manifest {
  const object = objectIn(present(YamlDocument.parse(text, { limits: LIMITS, spent })));
  if (!object.kind) throw new Error("Object 'Kind' is missing");
  if (!isManifest(object)) throw new Error("Object 'apiVersion' is missing");
  return object;
}

/**
 * Reads a file of devfiles and Kubernetes objects as the API server would accept them, with defaults.
 * A devfile becomes a started DevWorkspace. Errors and warnings name the line and the field.
 */
export function readObjects(source: Uint8Array | string): { objects: Manifest[]; warnings: string[] } {
  const warnings: string[] = [];
  const options = { strict: true, onUnknownField: (message: string) => warnings.push(message) };
  const objects = Array.from(YamlDocument.parseAll(source, { limits: LIMITS }), (document): Manifest => {
    const devfile = devfileIn(document, options);
    if (devfile) {
      const metadata = compact({ name: objectName(stringAt(devfile.metadata, 'name')) });
      return DevWorkspace.manifest({ metadata, spec: { started: true, template: devfile.template } });
    }
    const [apiVersion, kindName] = [header(document, 'apiVersion'), header(document, 'kind')];
    const kind = KINDS.find((known) => known.kind === kindName);
    if (kind && apiVersion !== kind.apiVersion) {
      throw document.error(
        document.root,
        `apiVersion: ${apiVersion ?? 'none'} is not supported for a ${kind.kind}; use ${kind.apiVersion}`,
      );
    }
    const object = kindName === undefined ? undefined : objectIn(document, options);
    if (isManifest(object)) return object;
    throw document.error(
      document.root,
      'expected a devfile (with schemaVersion 2.x) or a Kubernetes object (with apiVersion and kind)',
    );
  });
  return { objects, warnings };
}

/** Reads the inlined objects of one devfile. They share one budget, since a variable or an alias makes each cheap to write. */
export function manifestReader(): (inlined: string) => Manifest {
  const spent = { tokens: 0 };
  let [written, expanded] = [0, 0];
  const check = (): void => {
    if (Math.max(written, expanded) > LIMITS.inlinedSize)
      throw new Error(
        `the inlined objects together are larger than the limit of ${LIMITS.inlinedSize / 1024} KiB`,
      );
  };
  return (inlined) => {
    written += inlined.length;
    check();
    const manifest = readManifest(inlined, spent);
    expanded += JSON.stringify(manifest).length;
    check();
    return manifest;
  };
}
