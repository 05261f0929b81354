import { Attribute, type Template } from '@evenkeel/devworkspace-api';
import { type Component, violatedRestriction } from '@evenkeel/devworkspace-api/internal';
import {
  type Container,
  isRecord,
  type JsonRecord,
  listAt,
  type PodTemplateSpec,
  stringAt,
} from '@evenkeel/runtime';
import { within } from '../failure';
import { compact } from '../lists';
import { KUBERNETES_RULES, strategicMerge } from '../merge/strategic-merge';
import { attribute, type HasAttributes } from '../template/attributes';
import { containersOf } from '../template/components';
import { CONTAINER, fit, POD_TEMPLATE, type Shape } from './shapes';

const FIXED_CONTAINER_FIELDS = ['name', 'image', 'command', 'args', 'ports', 'env'];
const FIXED_POD_FIELDS = ['containers', 'initContainers'];
/** These only grant, so a pod that drops them gains nothing. */
const SAFE_TO_REMOVE = ['securityContext.capabilities.add', 'volumes.hostPath'];
const PROBE_DEFAULTS = { successThreshold: 1, failureThreshold: 3, timeoutSeconds: 1, periodSeconds: 10 };

interface Patch {
  readonly fields: JsonRecord;
  /** Names the attribute and its place in messages. */
  readonly origin: string;
  readonly unknownFields: readonly string[];
}

function patchOn(owner: HasAttributes, place: string, key: string, shape: Shape): Patch[] {
  const value = attribute(owner, key);
  if (value === undefined) return [];
  const origin = `${key} attribute ${place}`;
  const unknownFields: string[] = [];
  const fields = within(`failed to parse ${origin}`, () =>
    fit(value, shape, (path) => unknownFields.push(path)),
  );
  return isRecord(fields) ? [{ fields, origin, unknownFields }] : [];
}

function containerPatches(component: Component): Patch[] {
  return patchOn(component, `on component ${component.name}`, Attribute.containerOverrides, CONTAINER);
}

function podPatches(template: Template): Patch[] {
  return [
    ...(template.components ?? []).flatMap((it) =>
      patchOn(it, `on component ${it.name}`, Attribute.podOverrides, POD_TEMPLATE),
    ),
    ...patchOn(template, 'for workspace', Attribute.podOverrides, POD_TEMPLATE),
  ];
}

function merge<T extends object>(original: T, { fields, origin }: Patch): T {
  return within(`failed to apply ${origin}`, () => strategicMerge(original, fields, KUBERNETES_RULES));
}

/** A field that may be given no value may not be taken away either, by a null or by a directive above it. */
function removedRestriction(
  before: unknown,
  after: unknown,
  restricted: readonly string[],
): string | undefined {
  return restricted.find(
    (entry) =>
      !entry.includes('=') &&
      !SAFE_TO_REMOVE.includes(entry) &&
      violatedRestriction(before, [entry]) &&
      !violatedRestriction(after, [entry]),
  );
}

function refuse({ origin }: Patch, target: 'container' | 'pod', banned: string | undefined): void {
  if (banned)
    throw new Error(`invalid ${origin}: cannot use ${target}-overrides to override ${target} ${banned}`);
}

/** Applies a component's `container-overrides`. */
export function overrideContainer(
  container: Container,
  component: Component,
  restricted: readonly string[] = [],
): Container {
  const [patch] = containerPatches(component);
  if (!patch) return container;

  refuse(patch, 'container', violatedRestriction(patch.fields, [...FIXED_CONTAINER_FIELDS, ...restricted]));
  const merged = merge(container, patch);
  refuse(patch, 'container', removedRestriction(container, merged, restricted));
  const withDefaults = (probe: Container['livenessProbe']): Container['livenessProbe'] =>
    probe && { ...PROBE_DEFAULTS, ...probe };
  // A directive or a null could have removed the fixed fields.
  const { name, image, command, args, ports, env } = container;
  return compact({
    ...merged,
    ...{ name, image, command, args, ports, env },
    livenessProbe: withDefaults(merged.livenessProbe),
    readinessProbe: withDefaults(merged.readinessProbe),
    startupProbe: withDefaults(merged.startupProbe),
  });
}

/** Applies the `pod-overrides` of the components, then of the template. */
export function overridePod(
  pod: PodTemplateSpec,
  template: Template,
  restricted: readonly string[] = [],
): PodTemplateSpec {
  const { containers = [], initContainers } = pod.spec ?? {};
  return podPatches(template).reduce((current, patch) => {
    const { spec } = patch.fields;
    refuse(patch, 'pod', violatedRestriction(spec, [...FIXED_POD_FIELDS, ...restricted]));
    // The API server still honours the old name of this field.
    const serviceAccountName = stringAt(spec, 'serviceAccount');
    refuse(patch, 'pod', violatedRestriction({ serviceAccountName }, restricted));
    const merged = merge(current, patch);
    refuse(patch, 'pod', removedRestriction(current.spec, merged.spec, restricted));
    return { ...merged, spec: compact({ ...merged.spec, containers, initContainers }) };
  }, pod);
}

/** The volumes that `pod-overrides` will add, which containers may mount. */
export function overriddenVolumeNames(template: Template): string[] {
  return podPatches(template).flatMap(({ fields }) =>
    listAt(fields, 'spec', 'volumes').flatMap((volume) => stringAt(volume, 'name') ?? []),
  );
}

/** Whether a `container-overrides` takes variables from a Secret or a ConfigMap of its own choosing. */
export function overridesEnvFrom(template: Template): boolean {
  return containersOf(template)
    .flatMap(containerPatches)
    .some(({ fields }) => listAt(fields, 'envFrom').length > 0);
}

/** A misspelt field does not stop a workspace, but its owner should hear of it. */
export function overrideWarnings(template: Template): string[] {
  return [...containersOf(template).flatMap(containerPatches), ...podPatches(template)]
    .filter(({ unknownFields }) => unknownFields.length > 0)
    .map(({ origin, unknownFields }) => `Ignored unknown fields in ${origin}: ${unknownFields.join(', ')}`);
}
