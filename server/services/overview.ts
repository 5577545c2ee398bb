import { DEFAULT_PORTS } from '@/model/config/normalize';
import { dataPaths } from '@/model/config/storage-paths';
import { clusterAnnotations, names } from '@/model/names';
import type { ResolvedCluster } from '@/model/resolve/types';
import type { Overview } from '@/model/rest/overview';
import type { Cluster, ClusterStore } from '@/operator/store';
import { diagnoseCluster, NO_OPERATOR } from './diagnosis';
import { intentOf } from './intent';
import type { Services } from './services';
import { clusterSummary } from './summaries';

export function overviewOf({ store, operatorRunning }: Services, cluster: Cluster): Overview {
  const { desired } = intentOf(store, cluster);
  return {
    summary: clusterSummary(cluster),
    diagnoses: [...(operatorRunning() ? [] : [NO_OPERATOR]), ...diagnoseCluster(cluster)],
    aerospikeNamespaces: namespacesOf(desired),
    connection: connectionOf(store, cluster, desired),
    access: accessOf(cluster),
    replacingPod: cluster.metadata.annotations?.[clusterAnnotations.replacePod],
  };
}

function namespacesOf(desired: ResolvedCluster | undefined): Overview['aerospikeNamespaces'] {
  const all = new Map(desired?.racks.flatMap(({ config }) => Object.entries(config.namespaces)));
  return [...all].map(([name, namespace]) => {
    const isBacked = namespace.engine === 'memory' && dataPaths(namespace).length > 0;
    return {
      name,
      replicationFactor: Number(namespace.settings['replication-factor']),
      storage: isBacked ? 'memory-with-files' : namespace.engine,
    };
  });
}

function connectionOf(
  store: ClusterStore,
  { metadata: { name, namespace }, status }: Cluster,
  desired: ResolvedCluster | undefined,
): Overview['connection'] {
  const pods = Object.values(status?.pods ?? {});
  const port = pods[0]?.podPort ?? desired?.ports.service ?? DEFAULT_PORTS.service;
  const seeds = store.services.get({ namespace, name: names.seedsService(name) });
  return {
    seed: { host: `${names.headlessService(name)}.${namespace}.svc`, port },
    loadBalancer: (seeds?.status?.loadBalancer?.ingress ?? []).flatMap(({ hostname, ip }) => {
      const host = hostname ?? ip;
      return host ? [{ host, port: seeds?.spec?.ports?.[0]?.port ?? port }] : [];
    }),
    endpoints: pods.flatMap(({ accessEndpoints = [] }) => accessEndpoints),
  };
}

/** Passwords count as enforced only once a server has taken them. */
function accessOf({ spec, status }: Cluster): Overview['access'] {
  const { users = [], roles = [] } = spec.aerospikeAccessControl ?? {};
  const passwordsRequested = users.length + roles.length > 0;
  const synced = status?.conditions?.find(({ type }) => type === 'ACLSynced');
  const passwordsEnforced = passwordsRequested && synced?.status === 'True';
  const { enabled = false, allowedClients } = spec.networkPolicyConfig ?? {};
  const clientsRestricted = enabled && allowedClients !== undefined;
  const access = { passwordsRequested, passwordsEnforced, clientsRestricted };
  if (passwordsEnforced) return access;

  const cause =
    passwordsRequested && synced?.reason !== 'NotSupportedByServer'
      ? 'The users in the spec are not synced, so do not count on their passwords.'
      : `No password is enforced${passwordsRequested ? ': Community Edition has no security' : ''}.`;
  const reach = clientsRestricted
    ? 'The clients that the network policy admits have full access.'
    : 'Anyone who reaches the service port has full access; limit that with networkPolicyConfig.allowedClients.';
  return { ...access, warning: `${cause} ${reach}` };
}
