import type { QueryClient, QueryKey } from '@tanstack/react-query';
import type { ObjectRef } from '@/model/rest/paths';
import type { ClusterSummary } from '@/model/rest/summary';
import type { StreamEvent } from '@/model/rest/stream';
import { keys, queries } from './queries';

const BATCH_MS = 100;

const idOf = ({ namespace, name }: ObjectRef) => `${namespace}/${name}`;

/**
 * Carries stream events into the query cache, in batches. An event waits while a read of the same
 * data is under way, because that read's answer may be older and would hide it.
 */
export class CacheUpdater {
  /** By cluster; `undefined` for a deleted one. */
  private readonly summaries = new Map<string, ClusterSummary | undefined>();
  private readonly outdated = new Map<string, QueryKey>();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private flushedAt = -Infinity;

  constructor(private readonly client: QueryClient) {}

  take(event: StreamEvent): void {
    switch (event.type) {
      case 'reset':
        this.summaries.clear();
        for (const { queryKey } of this.client.getQueryCache().getAll()) this.expire(queryKey);
        break;
      case 'cluster':
        this.summaries.set(idOf(event.cluster), event.cluster);
        this.expire(keys.cluster(event.cluster));
        break;
      case 'cluster-deleted':
        this.summaries.set(idOf(event), undefined);
        this.expire(keys.cluster(event));
        break;
      case 'template':
      case 'template-deleted':
        this.expire(keys.templates);
        this.expire(keys.template(event.type === 'template' ? event.template : event));
        break;
      case 'signed-out':
        this.expire(queries.session.queryKey);
        break;
      case 'health':
        return;
    }
    this.schedule();
  }

  private expire(key: QueryKey): void {
    this.outdated.set(key.join('\n'), key);
  }

  /** A lone event shows at once. Only those that follow closely wait for each other. */
  private schedule(): void {
    const waitMs = Math.max(0, this.flushedAt + BATCH_MS - performance.now());
    this.timer ??= setTimeout(() => this.flush(), waitMs);
  }

  private flush(): void {
    this.timer = undefined;
    this.flushedAt = performance.now();
    if (this.summaries.size > 0 && !this.isReading(keys.clusters)) this.mergeSummaries();
    for (const [id, queryKey] of this.outdated) {
      if (this.isReading(queryKey)) continue;
      this.outdated.delete(id);
      void this.client.invalidateQueries({ queryKey });
    }
    if (this.summaries.size + this.outdated.size > 0) this.schedule();
  }

  private isReading(queryKey: QueryKey): boolean {
    return this.client.isFetching({ queryKey }) > 0;
  }

  private mergeSummaries(): void {
    const { queryKey } = queries.clusters;
    const state = this.client.getQueryState(queryKey);
    if (state?.data) {
      const known = state.data.map((cluster) => [idOf(cluster), cluster] as const);
      const merged = new Map([...known, ...this.summaries]);
      this.client.setQueryData(
        queryKey,
        [...merged.values()].filter((cluster) => cluster !== undefined),
      );
    }
    // Writing marks the list as fresh, which it is not if it was due to be read again.
    if (state?.isInvalidated || state?.status === 'error') this.expire(queryKey);
    this.summaries.clear();
  }
}
