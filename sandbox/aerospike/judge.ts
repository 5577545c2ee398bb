import { count, PARTITIONS, union, type PartitionSet } from './partition-set';
import type { Store } from './store';

export type StartCause = 'new-pod' | 'warm' | 'container-restart';
export type StopCause = 'warm' | 'pod-deleted' | 'crash' | 'node-lost';

export interface ServerStart {
  at: number;
  pod: string;
  cause: StartCause;
}

export interface ServerStop {
  at: number;
  pod: string;
  cause: StopCause;
  /** Whether this server was in a cluster. */
  wasMember: boolean;
  /** Whether, just before, all servers that had joined were in one cluster with nothing to migrate. */
  wasStable: boolean;
  /** Members that were away or not yet refilled, this one included. */
  nodesOut: number;
}

export interface VolumeRun {
  at: number;
  pod: string;
  volume: string;
  /** The PersistentVolume's name. */
  disk: string;
  method: string;
  hadData: boolean;
}

/** What really happened to one cluster, whatever its status says. Times are `Date.now()`. */
export interface ClusterRecord {
  lostPartitions: number;
  lostByNamespace: Record<string, number>;
  stable: boolean;
  /** The pods whose servers are in a cluster now. */
  members: string[];
  starts: ServerStart[];
  stops: ServerStop[];
  /** Each time that the cluster became stable. */
  stableAt: { at: number; size: number }[];
  maxNodesOut: number;
  volumeRuns: VolumeRun[];
}

/** Knows where every copy of a cluster's records is, and so when the last one has gone. */
export class Judge {
  readonly starts: ServerStart[] = [];
  readonly stops: ServerStop[] = [];
  readonly stableAt: ClusterRecord['stableAt'] = [];
  readonly volumeRuns: VolumeRun[] = [];
  /** Pods whose servers left a cluster that has not been stable since. */
  readonly out = new Set<string>();
  /** By Aerospike namespace, once it has records: every copy in memory or on a disk. */
  private readonly copies = new Map<string, Set<PartitionSet>>();

  /** The first node to serve a namespace that nobody has seen before gets all of its records. */
  admit(store: Store): void {
    const { name } = store.settings;
    if (!this.copies.has(name) && count(store.records) === 0) store.records.fill(0xff);
    this.copies.set(name, (this.copies.get(name) ?? new Set<PartitionSet>()).add(store.records));
  }

  /** A store was opened again: what was in its files is now its own. */
  follow(store: Store): void {
    if (count(store.records) > 0) this.admit(store);
  }

  /** A store closes with its server, and takes its records along unless they are in a file. */
  release(store: Store): void {
    if (!store.settings.paths.length) store.records.fill(0);
    if (count(store.records) === 0) this.copies.get(store.settings.name)?.delete(store.records);
  }

  /** For a cluster made anew under an old name: only namespaces with files left carry over. */
  forgetEmptyNamespaces(): void {
    for (const [name, copies] of this.copies) {
      if (count(union(copies)) === 0) this.copies.delete(name);
    }
  }

  /**
   * A partition is lost when no copy is left. With `serving`, the stores of a whole and stable cluster,
   * a copy that lies only on a volume which no pod uses does not count.
   */
  lostPartitions(serving?: Store[]): [namespace: string, lost: number][] {
    return [...this.copies].map(([name, copies]) => {
      const reachable = serving?.flatMap((store) =>
        store.settings.name === name ? [store.records] : [],
      );
      return [name, PARTITIONS - count(union(reachable ?? copies))];
    });
  }
}
