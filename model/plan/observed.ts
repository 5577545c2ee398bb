import type { Copies, LossKind } from '../api/copies';
import type { OperationStatus } from '../api/status';
import type { ServerConfig } from '../config/types';
import type { PodSettings, VolumeMount } from '../resolve/types';
import type { Footprint, Setup } from './footprint';

export interface NamespaceReport {
  /** As configured in the running server. */
  replicationFactor: number;
  effectiveReplicationFactor: number;
  nodes: number;
  objects: number;
  masterObjects: number;
  usedBytes: number;
  totalBytes: number;
  /** The primary, set and secondary indexes, which are always in memory. */
  indexBytes: number;
  /** `indexes-memory-budget` in the running server; 0 for none. */
  indexBudget: number;
  stopWrites: boolean;
  /** Past the point where it evicts records. */
  evicting: boolean;
  /** Whether it has deleted or evicted a record since it started. */
  hasDeleted: boolean;
  hasTruncated: boolean;
}

/** One server's answer, from this pass. */
export interface ServerReport {
  nodeID: string;
  clusterName: string;
  accessEndpoints: string[];
  clusterSize: number;
  /** The cluster key, if the server has joined and has no migrations. */
  stableKey?: string;
  remainingPartitions: number;
  namespaces: Record<string, NamespaceReport>;
}

export type VolumeState = 'new' | 'initialized' | 'dirty';

export interface ObservedClaim {
  volume: string;
  pod: string;
  uid: string;
  state: VolumeState;
  revision: string;
  /** The Aerospike namespaces that a server has kept on it. */
  holds: string[];
  /** By namespace in `holds`: how its server last kept it. */
  footprints?: Record<string, Footprint>;
  /** The namespaces in `holds` whose files may hold deleted records. */
  deletes: string[];
  /** The UID of the last deleted cluster that it outlived. */
  leftBy?: string;
  /** By namespace in `holds`: the copies that its records had when its server last served. */
  copies?: Record<string, number>;
  /** Whether the spec last gave its volume `cascadeDelete`. */
  cascades?: boolean;
  storageClass: string;
  requestedBytes: number;
  bound: boolean;
  deleting: boolean;
}

/** What a pod was made with, and the config that it has been given since. */
export interface PodContents {
  image: string;
  podSpecHash: string;
  /** Unknown for a pod that does not say, and whose hash no known spec has. */
  podSettings?: PodSettings;
  readinessGate?: boolean;
  revision: string;
  mounts: VolumeMount[];
  config: ServerConfig;
  configHash: string;
  /** Of the server container, in bytes, whether the spec or a LimitRange set it. */
  memoryLimit?: number;
  /** A config whose live change was begun and not confirmed, so any part may be in effect. */
  attempted?: { config: ServerConfig; refused: boolean };
  /** A warm restart may or may not have replaced `config`, and the pod cannot be asked. */
  configUnknown?: boolean;
  /** An address or rack id that the server read at its start has changed since. */
  valuesChanged?: boolean;
  /** Absent where its scripts cannot start a server empty. */
  onRestart?: string;
}

export interface ObservedPod {
  name: string;
  rack: number;
  ordinal: number;
  /** Of the server container. Unready, loading and silent are all `running`. */
  state: 'missing' | 'stopping' | 'down' | 'running';
  uid?: string;
  /** Differs for each start of a server. */
  run?: string;
  /** Whether a pod of this name has ever been part of the cluster. */
  joined: boolean;
  /** It joined and left again since the last observation, as only the other servers can tell. */
  joinedUnseen?: boolean;
  /** Its server had opened its port, and now does not answer on it. */
  hung?: boolean;
  /** Its server has not started, and waits to be told whether to load its files. */
  awaitsStart?: boolean;
  /** The namespaces whose files it has set aside. Absent if it was not asked. */
  aside?: string[];
  /** The namespaces whose files were blank or missing when its server started. */
  blank?: string[];
  /** Down for a reason that `maxIgnorablePods` covers. */
  ignorable: boolean;
  /** Gone, from a rack that has left the spec and lost its StatefulSet, so nothing brings it back. */
  abandoned?: boolean;
  /** Came back as it was in mid-rollout and is starting, so it needs no repair. */
  awaitsTurn?: boolean;
  unscheduled: boolean;
  /** Its Kubernetes node is gone or has stopped reporting. */
  hostLost: boolean;
  host?: string;
  placementOutdated: boolean;
  /** Whether its truncations, secondary indexes and UDFs outlive it. */
  keepsState?: boolean;
  /** Gantry has stopped it, and the cluster has not settled since. */
  inHand: boolean;
  contents?: PodContents;
  /** What its StatefulSet, as last written, would start it on. Left out while it answers. */
  template?: Setup;
  server?: ServerReport;
}

export interface ObservedCluster {
  /** One for each place in a StatefulSet, filled or not, by rack and then ordinal. */
  pods: ObservedPod[];
  /** Also the claims that outlived their pods. */
  claims: ObservedClaim[];
  copies: Copies;
  /** Removed pods that are still leaving, or that the rest have not settled without. */
  removing: string[];
  /** What the steps under way were known to cost when they began. */
  accepted: { pod: string; namespace: string; kind: LossKind }[];
  operation?: { kind: OperationStatus['kind']; id: string; remaining: string[] };
  replacePod?: string;
  consent?: string;
  /** The changes whose consent has been used or left behind since `completedGeneration`. */
  spentConsents: string[];
  completedGeneration: number;
}

export function claimsOf(observed: ObservedCluster, pod: string): ObservedClaim[] {
  return observed.claims.filter((claim) => claim.pod === pod);
}
