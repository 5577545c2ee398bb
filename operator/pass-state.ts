import { kinds, type CoreV1Event, type V1PodTemplateSpec } from '@/clients/kubernetes';
import type { ClusterStatus, Problem } from '@/model/api/status';
import type { Finding } from '@/model/findings';
import type { FillTrend } from '@/model/health/fill-trend';
import { cloneJson, sameJson } from '@/model/json';
import type { Step } from '@/model/plan/types';
import type { ResolvedCluster } from '@/model/resolve/types';
import { VERSION } from '@/model/version';
import type { AppliedChildren } from './apply';
import type { Child, Layout } from './children/build';
import { now } from './clock';
import type { OperatorContext } from './context';
import { recordEvent, type ClusterEvent } from './events';
import type { IntentCache } from './intent';
import type { AlarmDelay } from './status/alarm-delay';
import { writeStatus } from './status/write';
import type { RepeatGuard } from './steps/repeat-guard';
import type { Claim, Cluster, Pod } from './store';

/** What a process keeps about one cluster between passes. Losing it costs only time. */
export interface Memory {
  uid: string;
  intents: IntentCache;
  applied: AppliedChildren;
  built?: { target: ResolvedCluster; layout: Layout; children: Child[] };
  /** The last generation whose spec is known to be among the revisions. */
  recordedGeneration?: number;
  /** A status that was not worth a write yet, and the stored one that it follows. */
  postponed?: { stored?: ClusterStatus; draft: ClusterStatus };
  /** By rack: since when it has lacked a pod, by `performance.now()`. */
  vacantSince?: Map<string, number>;
  /** By UID: since when a StatefulSet has been seen on its way out, by `performance.now()`. */
  deletingSince?: Map<string, number>;
  /** By rack: the template of the pods that a rollout has yet to move. */
  earlierTemplates?: Map<number, V1PodTemplateSpec | undefined>;
  /** By pod: the last run of its server that was told how to start. */
  started: Map<string, string>;
  repeats: RepeatGuard;
  alarmDelay: AlarmDelay;
  /** By Aerospike namespace, with what its samples were taken of. */
  fillTrends: Map<string, { basis: string; trend: FillTrend }>;
  /** The Warning Events of pods that are slow to start, and when they were read. */
  startWarnings?: { readAt: number; events: CoreV1Event[] };
  /** Since when every reconcile has met a conflict, by `performance.now()`. */
  conflictsSince?: number;
}

/** Something that the user must put right, and that trying again at once would not. */
export class Blocked extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

/** One pass over one cluster: the status that it is drafting, and the writes that every part needs. */
export class Pass {
  readonly status: ClusterStatus;
  readonly warnings: Finding[] = [];
  /** An error that the status reports, so that the reconcile went on. */
  failure?: unknown;
  private announcements: ClusterEvent[] = [];

  constructor(
    readonly context: OperatorContext,
    public cluster: Cluster,
    readonly memory: Memory,
  ) {
    const { postponed } = memory;
    const resumes = postponed && sameJson(postponed.stored, cluster.status);
    this.status = cloneJson(resumes ? postponed.draft : (cluster.status ?? {}));
  }

  /** Fails with a conflict if the cluster changed since it was read, so nothing acts on a stale one. */
  async saveStatus(): Promise<void> {
    const { kube, store } = this.context;
    if (!sameJson(this.status, this.cluster.status)) {
      Object.assign(this.status, { lastReconcileTime: now(), operatorVersion: VERSION });
      this.cluster = store.clusters.remember(await writeStatus(kube, this.cluster, this.status));
    }
    this.memory.postponed = undefined;
    for (const event of this.announcements.splice(0)) this.event(event);
  }

  /** The next pass goes on from this draft, so that it forgets nothing that this one saw. */
  postponeStatus(): void {
    this.memory.postponed = { stored: this.cluster.status, draft: this.status };
  }

  /** For an action that has been taken. */
  event(event: ClusterEvent): void {
    recordEvent(this.context, this.cluster, event);
  }

  /** For a change in the status: told once it is stored, so that a pass that fails tells nothing. */
  announce(event: ClusterEvent): void {
    this.announcements.push(event);
  }

  stepTaken({ action, reason }: Step, pods: string[]): void {
    this.event({ reason: action, message: `${pods.join(', ')}: ${reason}` });
  }

  async patchMetadata(metadata: object): Promise<void> {
    const { kube, store } = this.context;
    const { resourceVersion } = this.cluster.metadata;
    const patch = { metadata: { ...metadata, resourceVersion } };
    this.cluster = store.clusters.remember(
      await kube.patch(kinds.cluster, this.cluster.metadata, patch),
    );
  }

  async annotatePod({ metadata }: Pod, annotations: Record<string, string | null>): Promise<void> {
    const { kube, store } = this.context;
    const patch = { metadata: { uid: metadata.uid, annotations } };
    store.pods.remember(await kube.patch(kinds.pod, metadata, patch));
  }

  async patchClaim(
    { metadata }: Claim,
    { spec, ...changes }: { annotations?: object; labels?: object; spec?: object },
  ): Promise<void> {
    const { kube, store } = this.context;
    const patch = { metadata: { uid: metadata.uid, ...changes }, spec };
    store.claims.remember(await kube.patch(kinds.persistentVolumeClaim, metadata, patch));
  }

  async deleteClaim(claim: Claim): Promise<void> {
    const { kube, store } = this.context;
    if (claim.metadata.deletionTimestamp) return;
    const held = await kube.delete(kinds.persistentVolumeClaim, claim.metadata);
    if (held) store.claims.remember(held);
    else store.claims.forget(claim);
    this.event({ reason: 'VolumeDeleted', message: `Deleted the claim ${claim.metadata.name}` });
  }

  async deletePod(
    pod: Pod,
    options?: { resourceVersion?: string; gracePeriodSeconds?: number },
  ): Promise<void> {
    const { kube, store } = this.context;
    const held = await kube.delete(kinds.pod, pod.metadata, options);
    if (held) store.pods.remember(held);
    else store.pods.forget(pod);
  }
}
