import { queryOptions, type QueryKey } from '@tanstack/react-query';
import type { AerospikeCluster } from '@/model/api/cluster';
import type { AerospikeClusterTemplate } from '@/model/api/template';
import type { Deletion } from '@/model/rest/actions';
import type { RevisionView, TimelineEntry } from '@/model/rest/history';
import type { Overview } from '@/model/rest/overview';
import { apiPaths, type ObjectRef } from '@/model/rest/paths';
import type { PodConfig, PodView } from '@/model/rest/pods';
import type { Metrics, Topology } from '@/model/rest/servers';
import type { Choices, NamespaceChoice, Rights, Session } from '@/model/rest/session';
import type { List } from '@/model/rest/shapes';
import type { ClusterSummary, TemplateSummary } from '@/model/rest/summary';
import { request, withQuery } from './request';

/** What the event stream keeps fresh. Everything read about one object shares its prefix. */
export const keys = {
  clusters: ['clusters'],
  templates: ['templates'],
  cluster: ({ namespace, name }: ObjectRef) => ['cluster', namespace, name],
  template: ({ namespace, name }: ObjectRef) => ['template', namespace, name],
};

function one<Answer>(prefix: QueryKey, path: string) {
  return queryOptions({ queryKey: [...prefix, path], queryFn: () => request<Answer>(path) });
}

async function allPages<Item>(path: string): Promise<Item[]> {
  const items: Item[] = [];
  let next: string | undefined;
  do {
    const page = await request<List<Item>>(path, { query: { continue: next } });
    items.push(...page.items);
    next = page.continue;
  } while (next);
  return items;
}

function list<Item>(prefix: QueryKey, path: string) {
  return queryOptions({ queryKey: [...prefix, path], queryFn: () => allPages<Item>(path) });
}

/** For what changes without an event on the stream. A hidden tab asks for nothing. */
function every(seconds: number) {
  return { staleTime: 0, refetchInterval: seconds * 1000 };
}

export const queries = {
  session: one<Session>(['session'], apiPaths.session),
  rights: (namespace: string, name?: string) => ({
    ...one<Rights>(['rights'], withQuery(apiPaths.rights(namespace), { name })),
    ...every(30),
    staleTime: 10_000,
  }),
  namespaces: { ...list<NamespaceChoice>(['namespaces'], apiPaths.namespaces), staleTime: 10_000 },
  choices: (namespace: string) => ({
    ...one<Choices>(['choices'], apiPaths.choices(namespace)),
    staleTime: 10_000,
  }),

  clusters: list<ClusterSummary>(keys.clusters, apiPaths.allClusters),
  /** For its refusal alone: the whole list leaves a forbidden Kubernetes namespace out in silence. */
  clusterListRight: (namespace: string) => ({
    ...one<unknown>(['rights'], withQuery(apiPaths.clusters(namespace), { limit: 1 })),
    ...every(30),
  }),
  cluster: (ref: ObjectRef) => one<AerospikeCluster>(keys.cluster(ref), apiPaths.cluster(ref)),
  overview: (ref: ObjectRef) => one<Overview>(keys.cluster(ref), apiPaths.overview(ref)),
  pods: (ref: ObjectRef) => list<PodView>(keys.cluster(ref), apiPaths.pods(ref)),
  config: (ref: ObjectRef) => list<PodConfig>(keys.cluster(ref), apiPaths.config(ref)),
  revisions: (ref: ObjectRef) => list<RevisionView>(keys.cluster(ref), apiPaths.revisions(ref)),
  revision: (ref: ObjectRef, revision: number) => ({
    ...one<AerospikeCluster>(['revision'], apiPaths.revision(ref, revision)),
    gcTime: 0,
  }),
  timeline: (ref: ObjectRef) => ({
    ...list<TimelineEntry>(['timeline'], apiPaths.timeline(ref)),
    ...every(3),
  }),
  deletion: (ref: ObjectRef) => ({
    ...one<Deletion>(['review'], apiPaths.deletion(ref)),
    ...every(5),
    gcTime: 0,
  }),
  topology: (ref: ObjectRef) => ({
    ...one<Topology>(['topology'], apiPaths.topology(ref)),
    ...every(5),
  }),
  metrics: (ref: ObjectRef) =>
    queryOptions({
      ...one<Metrics>(['metrics'], apiPaths.metrics(ref)),
      staleTime: 0,
      refetchInterval: ({ state }) => (state.data?.intervalSeconds ?? 5) * 1000,
    }),

  templates: list<TemplateSummary>(keys.templates, apiPaths.allTemplates),
  template: (ref: ObjectRef) =>
    one<AerospikeClusterTemplate>(keys.template(ref), apiPaths.template(ref)),
};
