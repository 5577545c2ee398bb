import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import {
  isApiError,
  kinds,
  WatchCache,
  type KubeClient,
  type Stored,
  type StoredGlobal,
  type V1ConfigMap,
  type V1Pod,
  type V1StatefulSet,
} from '@/clients/kubernetes';
import { labels } from '@/model/names';
import { SimulatedCluster } from '../aerospike/cluster';
import { Faults } from '../control/faults';
import { Paces } from '../pace';
import { SavedState } from '../saved-state';
import type { Addresses } from './addresses';
import { Disks } from './disks';
import type { SimulatedPod } from './pod';

export type Pod = Stored<V1Pod>;

/** What the pod's scripts keep in their emptyDir. */
const runFolderSchema = z.object({
  config: z.string().optional(),
  accepted: z.number(),
  started: z.number(),
  prepared: z.array(z.string()),
  /** The namespaces whose files the last start found blank. */
  blank: z.array(z.string()).optional(),
});

export type RunFolder = z.infer<typeof runFolderSchema>;

const RETRY_MS = 500;

export const clusterNameOf = ({ metadata }: StoredGlobal) => metadata.labels?.[labels.instance];

const withoutScripts = (map: Stored<V1ConfigMap>) => ({
  ...map,
  data: Object.fromEntries(Object.entries(map.data ?? {}).filter(([key]) => key.endsWith('.conf'))),
});

const podsWantedBy = ({ metadata, spec }: Stored<V1StatefulSet>) =>
  Array.from({ length: spec?.replicas ?? 0 }, (_, ordinal) => `${metadata.name}-${ordinal}`);

function watchEverything(kube: KubeClient, onError: (error: unknown) => void) {
  const cluster = (object: Stored) => `${object.metadata.namespace}/${clusterNameOf(object)}`;
  return {
    pods: new WatchCache(kube, kinds.pod, { onError, indexes: { cluster } }),
    statefulSets: new WatchCache(kube, kinds.statefulSet, { onError, indexes: { cluster } }),
    configMaps: new WatchCache(kube, kinds.configMap, { onError, transform: withoutScripts }),
    secrets: new WatchCache(kube, kinds.secret, { onError }),
    claims: new WatchCache(kube, kinds.persistentVolumeClaim, { onError }),
    volumes: new WatchCache(kube, kinds.persistentVolume, { onError }),
    classes: new WatchCache(kube, kinds.storageClass, { onError }),
    services: new WatchCache(kube, kinds.service, { onError }),
  };
}

/** What all the simulated parts share. */
export class World {
  readonly faults = new Faults();
  readonly paces = new Paces();
  /** The pods that are on a node, by `namespace/name`. */
  readonly pods = new Map<string, SimulatedPod>();
  readonly caches;
  readonly disks: Disks;
  readonly runFolders: SavedState<RunFolder>;
  private readonly clusters = new Map<string, SimulatedCluster>();
  private readonly owners = new WeakMap<SimulatedCluster, string>();
  private isClosed = false;

  constructor(
    readonly kube: KubeClient,
    readonly addresses: Addresses,
    folder: string,
    readonly report: (error: unknown) => void,
  ) {
    this.caches = watchEverything(kube, report);
    this.disks = new Disks(join(folder, 'volumes'));
    this.runFolders = new SavedState(join(folder, 'pods'), runFolderSchema);
  }

  async start(): Promise<void> {
    await Promise.all(Object.values(this.caches).map((cache) => cache.start().synced));
  }

  close(): void {
    this.isClosed = true;
    for (const cache of Object.values(this.caches)) cache.stop();
    for (const cluster of this.clusters.values()) cluster.close();
  }

  /** `owner` is the AerospikeCluster's UID, which tells a new cluster from a restarted one. */
  cluster(namespace: string, name: string, owner?: string): SimulatedCluster {
    const key = `${namespace}/${name}`;
    const cluster =
      this.clusters.get(key) ??
      new SimulatedCluster({
        pace: () => this.paces.of(namespace),
        conditions: (pod) => this.faults.conditionsOf({ namespace, cluster: name, pod }),
        pods: () => this.expectedPods(key),
      });
    this.clusters.set(key, cluster);
    if (owner && (this.owners.get(cluster) ?? owner) !== owner) cluster.renew();
    if (owner) this.owners.set(cluster, owner);
    return cluster;
  }

  /** Cluster DNS, for `<pod>.<service>[.<namespace>[.svc]]` under a headless Service. */
  podAt(host: string, from: string): SimulatedPod | undefined {
    const [name = '', service = '', namespace = from] = host.split('.');
    const pod = this.pods.get(`${namespace}/${name}`);
    const isHeadless =
      this.caches.services.get({ namespace, name: service })?.spec?.clusterIP === 'None';
    return isHeadless && pod?.object.spec?.subdomain === service ? pod : undefined;
  }

  refreshClusters(namespace?: string): void {
    for (const [key, cluster] of this.clusters) {
      if (namespace === undefined || key.startsWith(`${namespace}/`)) cluster.refresh();
    }
  }

  /** Repeats a write through outages. One whose object has gone or been replaced is dropped. */
  async write(request: () => Promise<unknown>): Promise<void> {
    while (!this.isClosed) {
      try {
        return void (await request());
      } catch (error) {
        if (isApiError(error, 404, 409)) return;
        if (isApiError(error, 400, 422)) return this.report(error);
        await sleep(RETRY_MS);
      }
    }
  }

  warnAbout({ kind, metadata }: Stored<{ kind?: string }>, reason: string, message: string): void {
    const { name, namespace, uid } = metadata;
    const now = new Date().toISOString();
    const event = {
      metadata: { namespace, generateName: `${name}.` },
      involvedObject: { apiVersion: 'v1', kind, name, namespace, uid },
      source: { component: 'gantry-sandbox' },
      type: 'Warning',
      firstTimestamp: now,
      lastTimestamp: now,
      count: 1,
      reason,
      message,
    };
    // An event is a courtesy, and its namespace may be on its way out.
    this.kube.create(kinds.event, event).catch(() => undefined);
  }

  /** A pod whose StatefulSet was deleted without it still belongs to its cluster. */
  private expectedPods(cluster: string): string[] {
    const sets = this.caches.statefulSets.byIndex('cluster', cluster);
    const orphans = this.caches.pods
      .byIndex('cluster', cluster)
      .filter(({ metadata }) => !metadata.deletionTimestamp)
      .map(({ metadata }) => metadata.name)
      .filter((pod) => !sets.some(({ metadata }) => metadata.name === pod.replace(/-\d+$/, '')));
    return [...sets.flatMap(podsWantedBy), ...orphans];
  }
}
