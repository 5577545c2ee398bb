import { clearCopy, type Copy } from './data-file';
import { both, count, PARTITIONS, union, type PartitionSet } from './partition-set';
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

/** A server joined with records that had been deleted. */
export interface Return {
  at: number;
  pod: string;
  namespace: string;
  partitions: number;
}

/** What really happened to one cluster, whatever its status says. Times are `Date.now()`. */
export interface ClusterRecord {
  lostPartitions: number;
  lostByNamespace: Record<string, number>;
  /** Partitions in which deleted records have come back, at any time. */
  returnedPartitions: number;
  returns: Return[];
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

const countHeld = (copies: Iterable<Copy>) =>
  count(union([...copies].map(({ records }) => records)));
const holdsAnything = ({ records, oldBlocks }: Copy) => count(records) + count(oldBlocks) > 0;

/** Knows where every copy of a cluster's records is, and so when the last one has gone. */
export class Judge {
  readonly starts: ServerStart[] = [];
  readonly stops: ServerStop[] = [];
  readonly stableAt: ClusterRecord['stableAt'] = [];
  readonly volumeRuns: VolumeRun[] = [];
  readonly returns: Return[] = [];
  /** Pods whose servers left a cluster that has not been stable since. */
  readonly out = new Set<string>();
  /** By Aerospike namespace, once it has records: every copy in memory or on a disk. */
  private readonly copies = new Map<string, Set<Copy>>();
  private readonly returned = new Map<string, PartitionSet>();

  get returnedPartitions(): number {
    return [...this.returned.values()].reduce((sum, partitions) => sum + count(partitions), 0);
  }

  /** A server joins. The first to serve a namespace that nobody has seen gets all of its records. */
  admit({ copy, undeleted }: Store, pod: string): void {
    const { namespace, records } = copy;
    if (!this.copies.has(namespace) && count(records) === 0) records.fill(0xff);
    this.add(copy);
    const partitions = count(undeleted);
    if (!partitions) return;
    this.returns.push({ at: Date.now(), pod, namespace, partitions });
    this.returned.set(namespace, union([this.returned.get(namespace) ?? undeleted, undeleted]));
    undeleted.fill(0);
  }

  /** A copy was found in a file, which may be older than this run of the sandbox. */
  follow(copy: Copy): void {
    if (holdsAnything(copy)) this.add(copy);
  }

  /** A store closes with its server, and takes its records along unless they are in a file. */
  release({ settings, copy }: Store): void {
    if (!settings.paths.length) clearCopy(copy);
    if (!holdsAnything(copy)) this.copies.get(copy.namespace)?.delete(copy);
  }

  /** Records of these partitions are deleted, and stay in every file that has them now. */
  markDeleted(partitions: PartitionSet): void {
    for (const copies of this.copies.values()) {
      for (const { records, deleted, oldBlocks } of copies) {
        deleted.set(union([deleted, both(partitions, union([records, oldBlocks]))]));
      }
    }
  }

  /** For a cluster made anew under an old name: only namespaces with files left carry over. */
  forgetEmptyNamespaces(): void {
    for (const [name, copies] of this.copies) {
      if (countHeld(copies) === 0) this.copies.delete(name);
    }
  }

  /**
   * A partition is lost when no copy is left. With `serving`, the stores of a whole and stable cluster,
   * a copy that lies only on a volume which no pod uses does not count.
   */
  lostPartitions(serving?: Store[]): [namespace: string, lost: number][] {
    return [...this.copies].map(([name, copies]) => {
      const reachable = serving?.flatMap(({ copy }) => (copy.namespace === name ? copy : []));
      return [name, PARTITIONS - countHeld(reachable ?? copies)];
    });
  }

  private add(copy: Copy) {
    this.copies.set(copy.namespace, (this.copies.get(copy.namespace) ?? new Set<Copy>()).add(copy));
  }
}
