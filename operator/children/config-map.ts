import { kinds } from '@/clients/kubernetes';
import { renderConfig } from '@/model/config/render';
import type { ServerConfig } from '@/model/config/types';
import { CONFIG_KEY, names } from '@/model/names';
import { desiredPods } from '@/model/resolve/resolve';
import type { ResolvedCluster, ResolvedRack } from '@/model/resolve/types';
import { podScripts } from '../pod/scripts';
import { child, rackLabels, type Layout } from './child';

/** The `aerospike.conf` template of a rack's pods, with every pod as a mesh seed. */
export function renderRackConfig(
  cluster: ResolvedCluster,
  rack: { config: ServerConfig; nodeIdPrefix: string },
  pods: string[],
): string {
  const seeds = pods.toSorted().map((pod) => ({
    host: names.podHost(pod, cluster.name, cluster.namespace),
    port: cluster.ports.heartbeat,
  }));
  return renderConfig(rack.config, { nodeIdPrefix: rack.nodeIdPrefix, seeds });
}

export function buildConfigMap(cluster: ResolvedCluster, rack: ResolvedRack, layout: Layout) {
  // A seed that does not resolve yet is harmless, so adding a pod need not change the ConfigMap.
  const seeds = [...new Set([...layout.pods, ...desiredPods(cluster)])];
  return child(
    kinds.configMap,
    cluster,
    { name: names.configMap(cluster.name, rack.id), labels: rackLabels(cluster.name, rack.id) },
    { data: { [CONFIG_KEY]: renderRackConfig(cluster, rack, seeds), ...podScripts } },
  );
}
