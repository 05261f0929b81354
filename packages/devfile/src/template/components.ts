import type { Template } from '@evenkeel/devworkspace-api';
import type { Component, ContainerComponent } from '@evenkeel/devworkspace-api/internal';

export const PROJECTS_VOLUME = 'projects';
export const DEFAULT_PROJECTS_ROOT = '/projects';

export type WithContainer = Component & { readonly container: ContainerComponent };
export type WithVolume = Component & { readonly volume: NonNullable<Component['volume']> };

export function containersOf({ components = [] }: Template): WithContainer[] {
  return components.filter((component): component is WithContainer => component.container !== undefined);
}

export function volumesOf({ components = [] }: Template): WithVolume[] {
  return components.filter((component): component is WithVolume => component.volume !== undefined);
}

export function mountsSources({ container }: WithContainer): boolean {
  return container.mountSources ?? true;
}

export function hasImports({ parent, components = [] }: Template): boolean {
  return parent !== undefined || components.some(({ plugin }) => plugin !== undefined);
}

/** Devfiles do not tell empty text from none. */
export function orElse(text: string | undefined, fallback: string): string {
  return text === undefined || text === '' ? fallback : text;
}
