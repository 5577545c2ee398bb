import { z } from 'zod';
import { operationStatusSchema } from '@/model/api/status';
import { deletionSchema } from '@/model/rest/actions';
import { revisionViewSchema, timelineEntrySchema } from '@/model/rest/history';
import { overviewSchema } from '@/model/rest/overview';
import { podConfigSchema, podViewSchema } from '@/model/rest/pods';
import { metricsSchema, topologySchema } from '@/model/rest/servers';
import { listOf } from '@/model/rest/shapes';
import type { Cluster } from '@/operator/store';
import { onClusters, READ_LOGS } from '../../auth/rights';
import { cached, clusters } from '../../services/collections';
import { previewDeletion } from '../../services/deletion';
import { openLogs } from '../../services/logs';
import { operationsOf } from '../../services/operation-state';
import { overviewOf } from '../../services/overview';
import { podConfigs } from '../../services/pod-configs';
import { podViews } from '../../services/pod-views';
import { revisionsOf, rollBackManifest } from '../../services/revisions';
import { timelineOf } from '../../services/timeline';
import { topologyOf } from '../../services/topology';
import { count, flag } from '../queries';
import { STREAM_HEADERS } from '../responses';
import { route, type SignedInCall } from '../route';
import { CLUSTER } from './clusters';

interface View<Result> {
  id: string;
  summary: string;
  schema: z.ZodType<Result>;
  show: (call: SignedInCall, cluster: Cluster) => NoInfer<Result> | Promise<NoInfer<Result>>;
}

/** Something that whoever may read a cluster may also read. */
function view<Result>(segment: string, { id, summary, schema, show }: View<Result>) {
  return route({
    id,
    method: 'GET',
    path: `${CLUSTER}/${segment}`,
    summary,
    access: onClusters('get'),
    answer: { status: 200, schema },
    handle: (call) => show(call, cached(clusters, call)),
  });
}

export const viewRoutes = [
  view('overview', {
    id: 'getOverview',
    summary: 'Say how a cluster is, why it is stuck, and how to connect',
    schema: overviewSchema,
    show: ({ services }, cluster) => overviewOf(services, cluster),
  }),
  view('pods', {
    id: 'listPods',
    summary: "List a cluster's pods",
    schema: listOf(podViewSchema),
    show: ({ services }, cluster) => ({ items: podViews(services.store, cluster) }),
  }),
  view('operations', {
    id: 'listOperations',
    summary: 'List the current operation and the last 20, newest first',
    schema: listOf(operationStatusSchema),
    show: (_call, cluster) => ({ items: operationsOf(cluster) }),
  }),
  view('config', {
    id: 'listPodConfigs',
    summary: "Compare each pod's aerospike.conf with the desired one",
    schema: listOf(podConfigSchema),
    show: ({ services }, cluster) => ({ items: podConfigs(services.store, cluster) }),
  }),
  view('events', {
    id: 'getTimeline',
    summary: 'List spec changes, operations and Kubernetes Events, newest first',
    schema: listOf(timelineEntrySchema),
    show: async (call, cluster) => ({ items: await timelineOf(call, cluster) }),
  }),
  view('revisions', {
    id: 'listRevisions',
    summary: 'List the last 20 specs, newest first',
    schema: listOf(revisionViewSchema),
    show: async ({ services }, cluster) => ({ items: await revisionsOf(services, cluster) }),
  }),
  view('metrics', {
    id: 'getMetrics',
    summary: 'Sample the servers, and return the recent samples',
    schema: metricsSchema,
    show: ({ services }, cluster) => services.sampler.metricsOf(cluster),
  }),
  view('topology', {
    id: 'getTopology',
    summary: 'Say where the pods are, and what the loss of a zone or a host would take',
    schema: topologySchema,
    show: ({ services }, cluster) => topologyOf(services, cluster),
  }),
  view('deletion', {
    id: 'previewDeletion',
    summary: 'Say what deleting a cluster would remove and keep',
    schema: deletionSchema,
    show: ({ services }, cluster) => previewDeletion(services, cluster),
  }),
  route({
    id: 'getRollBackManifest',
    method: 'GET',
    path: `${CLUSTER}/revisions/{revision}`,
    summary: 'Give the manifest to PUT for a roll-back',
    access: onClusters('get'),
    query: z.strictObject({
      keepVolumeSizes: flag('Leave each volume that has grown since at its larger size.'),
    }),
    answer: { status: 200, schema: z.looseObject({}).describe('An AerospikeCluster.') },
    handle: (call) =>
      rollBackManifest(
        call.services,
        cached(clusters, call),
        call.params.revision,
        call.query.keepVolumeSizes,
      ),
  }),
  route({
    id: 'getLogs',
    method: 'GET',
    path: `${CLUSTER}/pods/{pod}/logs`,
    summary: "Read a container's log",
    access: READ_LOGS,
    query: z.strictObject({
      container: z.string().optional().describe('Default: the server.'),
      follow: flag('Keep sending new lines.'),
      previous: flag("The log of the container's run before this one."),
      timestamps: flag('Start each line with its time.'),
      tailLines: count(100_000, 'How many lines from the end. Default: 1000.'),
    }),
    answer: { status: 200, contentType: 'text/plain', schema: z.string() },
    problems: ['logs-unavailable'],
    async handle(call) {
      await call.caller.require(onClusters('get'), call.params);
      const headers = { ...STREAM_HEADERS, 'content-type': 'text/plain; charset=utf-8' };
      return new Response(await openLogs(call, cached(clusters, call)), { headers });
    },
  }),
];
