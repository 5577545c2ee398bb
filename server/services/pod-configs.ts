import { diffConfig } from '@/model/config/diff';
import { renderConfig } from '@/model/config/render';
import type { ServerConfig } from '@/model/config/types';
import { names, parsePodName } from '@/model/names';
import { nodeIdPrefix } from '@/model/resolve/resolve';
import type { PodConfig } from '@/model/rest/pods';
import { contentsOf } from '@/operator/observe/pod-facts';
import type { Cluster, ClusterStore } from '@/operator/store';
import { intentOf } from './intent';
import { podNamesOf } from './pod-views';

/** Both sides list today's pods as seeds, since a difference in seeds changes no server. */
export function podConfigs(store: ClusterStore, cluster: Cluster): PodConfig[] {
  const { name, namespace } = cluster.metadata;
  const pods = podNamesOf(store, cluster);
  const intent = intentOf(store, cluster);
  const racks = intent.refusal ? undefined : intent.desired?.racks;
  const render = (config: ServerConfig, rack: number) => {
    const port = Number(config.network.heartbeat.port);
    const seeds = pods.map((pod) => ({ host: names.podHost(pod, name, namespace), port }));
    return renderConfig(config, { nodeIdPrefix: nodeIdPrefix(namespace, name, rack), seeds });
  };
  return pods.map((pod) => {
    const rack = parsePodName(name, pod)?.rack ?? 0;
    const existing = store.pods.get({ namespace, name: pod });
    const running = existing && contentsOf(existing);
    const desired = racks?.find(({ id }) => id === rack);
    return {
      pod,
      rack,
      runningHash: running?.configHash,
      desiredHash: desired?.configHash,
      running: running && render(running.config, rack),
      desired: desired && render(desired.config, rack),
      changes: running && desired ? diffConfig(running.config, desired.config) : [],
    };
  });
}
