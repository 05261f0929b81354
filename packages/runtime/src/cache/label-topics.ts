import type { KubeObject } from '../object/object';
import { type LabelRequirement, labelValue, satisfiesLabels } from '../selector/labels';
import { byNamespace, type Indexer } from './store';
import { everything, type Topic } from './subscriptions';

/** Selectors may come from users' objects, and each index costs memory for every cached object. */
const MAX_LABEL_INDEXES = 16;

/** Turns a namespace and a selector into a bucket, by keeping an index for each set of label keys in use. */
export class LabelTopics {
  private readonly indexers = new Map<string, Indexer>();

  topicFor(namespace: string | undefined, requirements: readonly LabelRequirement[]): Topic {
    const accepts = (object: KubeObject): boolean => satisfiesLabels(requirements, object.metadata.labels);
    const exact = requirements
      .filter(({ operator, values }) => operator === 'In' && values.length === 1)
      .sort((a, b) => (a.key < b.key ? -1 : 1));
    const indexer = this.indexerFor(
      exact.map(({ key }) => key),
      namespace !== undefined,
    );
    if (indexer)
      return { indexer, value: [namespace, ...exact.flatMap(({ values }) => values)].join(), accepts };
    return { indexer: namespace === undefined ? everything : byNamespace, value: namespace ?? '', accepts };
  }

  private indexerFor(keys: readonly string[], namespaced: boolean): Indexer | undefined {
    if (keys.length === 0) return undefined;
    const id = [namespaced, ...keys].join();
    if (!this.indexers.has(id) && this.indexers.size < MAX_LABEL_INDEXES) {
      this.indexers.set(id, ({ metadata }) => {
        const values = keys.map((key) => labelValue(metadata.labels, key));
        return values.includes(undefined) ? [] : [[namespaced ? metadata.namespace : '', ...values].join()];
      });
    }
    return this.indexers.get(id);
  }
}
