import { clusterSchema } from '@/model/api/cluster';
import { deletionSchema } from '@/model/rest/actions';
import { apiPaths } from '@/model/rest/paths';
import { pageOf } from '@/model/rest/shapes';
import { clusterSummarySchema } from '@/model/rest/summary';
import { onClusters } from '../../auth/rights';
import { createCluster, editCluster } from '../../services/cluster-writes';
import { cached, clusters } from '../../services/collections';
import { deleteCluster } from '../../services/deletion';
import { listPage } from '../../services/listing';
import { clusterSummary } from '../../services/summaries';
import { manifestBody, mergePatchBody } from '../body';
import { listResponse } from '../list-response';
import { CONSENT_PROBLEMS, EDIT_PROBLEMS } from '../refusal';
import { consentQuery, fleetQuery, pageQuery, type FleetQuery } from '../queries';
import { route, type SignedInCall } from '../route';

const CLUSTERS = '/namespaces/{namespace}/clusters';
export const CLUSTER = `${CLUSTERS}/{name}`;

async function listClusters({ caller, services, request }: SignedInCall, query: FleetQuery) {
  const view = { caller, right: onClusters('list'), query };
  return listResponse(await listPage(services.store.clusters, view, clusterSummary), request);
}

export const clusterRoutes = [
  route({
    id: 'listClusters',
    method: 'GET',
    path: '/clusters',
    summary: 'Summarise the clusters',
    access: { signedIn: 'Covers the Kubernetes namespaces where you may list aerospikeclusters.' },
    query: fleetQuery,
    answer: { status: 200, schema: pageOf(clusterSummarySchema) },
    handle: (call) => listClusters(call, call.query),
  }),
  route({
    id: 'listClustersInNamespace',
    method: 'GET',
    path: CLUSTERS,
    summary: 'Summarise the clusters of one Kubernetes namespace',
    access: onClusters('list'),
    query: pageQuery,
    answer: { status: 200, schema: pageOf(clusterSummarySchema) },
    handle: (call) => listClusters(call, { ...call.query, ...call.params }),
  }),
  route({
    id: 'createCluster',
    method: 'POST',
    path: CLUSTERS,
    summary: 'Create a cluster',
    access: onClusters('create'),
    query: consentQuery,
    body: manifestBody(clusterSchema),
    answer: { status: 201, schema: clusterSchema },
    problems: ['already-exists', ...CONSENT_PROBLEMS],
    async handle(call) {
      const created = await createCluster(call, call.body);
      call.headers.set('location', apiPaths.cluster(created.metadata));
      return created;
    },
  }),
  route({
    id: 'getCluster',
    method: 'GET',
    path: CLUSTER,
    summary: 'Read a cluster',
    access: onClusters('get'),
    answer: { status: 200, schema: clusterSchema },
    handle: (call) => cached(clusters, call),
  }),
  route({
    id: 'replaceCluster',
    method: 'PUT',
    path: CLUSTER,
    summary: 'Replace a cluster',
    access: onClusters('update'),
    query: consentQuery,
    body: manifestBody(clusterSchema),
    answer: { status: 200, schema: clusterSchema },
    problems: [...EDIT_PROBLEMS, ...CONSENT_PROBLEMS],
    handle: (call) => editCluster(call, call.body),
  }),
  route({
    id: 'patchCluster',
    method: 'PATCH',
    path: CLUSTER,
    summary: 'Change a cluster with a merge patch',
    access: onClusters('patch'),
    query: consentQuery,
    body: mergePatchBody,
    answer: { status: 200, schema: clusterSchema },
    problems: [...EDIT_PROBLEMS, ...CONSENT_PROBLEMS],
    handle: (call) => editCluster(call, call.body),
  }),
  route({
    id: 'deleteCluster',
    method: 'DELETE',
    path: CLUSTER,
    summary: 'Delete a cluster',
    access: onClusters('delete'),
    query: consentQuery,
    answer: { status: 202, schema: deletionSchema },
    problems: ['edit-conflict', ...CONSENT_PROBLEMS],
    handle: deleteCluster,
  }),
];
