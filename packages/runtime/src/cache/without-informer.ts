import type { KubeObject } from '../object/object';
import type { Index } from './index-definition';
import type { View } from './view';

// For a cache that is filled by lists alone, in another package. The published types leave these members out.

export const queryOf = (view: View): { labelSelector: string; fieldSelector: string } => view.query;

export const shapeFor = (view: View, selected: KubeObject): KubeObject | undefined => view.shape(selected);

export const keysIn = (index: Index, object: KubeObject): readonly string[] => index.indexer(object);
