import { isApiError, type CacheChange, type Stored } from '@/clients/kubernetes';
import { sameJson } from '@/model/json';
import { labels } from '@/model/names';
import { HEARTBEAT_SECONDS, type ObjectRef } from '@/model/rest/paths';
import type { Health } from '@/model/rest/session';
import type { StreamEvent } from '@/model/rest/stream';
import type { Cluster, ClusterStore } from '@/operator/store';
import type { Caller } from '../auth/caller';
import { onClusters, onTemplates } from '../auth/rights';
import type { SignOuts } from '../auth/sign-outs';
import { clusterSummary, templateSummary } from './summaries';
import { frameOf, RESET, Viewer, type Frame } from './viewer';

/** One step of a rollout changes several objects at once; they go out as one event. */
const COALESCE_MS = 25;

const WATCH = { cluster: onClusters('watch'), template: onTemplates('watch') };

type Subject = ObjectRef & { type: keyof typeof WATCH };

interface Audience {
  caller: Caller;
  /** What the caller could see at the last heartbeat. */
  sight: string;
  /** Tells the viewer that its token no longer counts, and ends its stream. */
  signOut: () => void;
}

/** Turns changes in the watch caches into the event stream. */
export class EventHub {
  private readonly viewers = new Map<Viewer, Audience>();
  private readonly changed = new Map<string, Subject>();
  private readonly ticker = setInterval(() => this.tick(), 1000).unref();
  private ticks = 0;
  private lastHealth: Health | undefined;

  constructor(
    private readonly store: ClusterStore,
    private readonly health: () => Health,
    private readonly signOuts: SignOuts,
  ) {
    store.clusters.subscribe((change) => this.noteCluster(change));
    store.templates.subscribe(({ object }) => this.note('template', object, object.metadata.name));
    const noteChild = ({ object }: CacheChange<Stored>) => {
      const name = object.metadata.labels?.[labels.instance];
      const exists = name && store.clusters.get({ namespace: object.metadata.namespace, name });
      if (exists) this.note('cluster', object, name);
    };
    store.pods.subscribe(noteChild);
    store.claims.subscribe(noteChild);
  }

  async join(caller: Caller, request: Request): Promise<ReadableStream<Uint8Array>> {
    const sight = await this.sightOf(caller);
    request.signal.throwIfAborted();
    const leave = (): void => {
      this.viewers.delete(viewer);
      stopWatching();
    };
    const signOut = (): void => {
      viewer.end(frameOf({ type: 'signed-out' }));
      leave();
    };
    const viewer = new Viewer(caller, leave);
    const stopWatching = this.signOuts.watch(request, signOut);
    request.signal.addEventListener('abort', leave);
    this.viewers.set(viewer, { caller, sight, signOut });
    viewer.offer(RESET);
    viewer.offer(frameOf({ type: 'health', health: this.health() }));
    return viewer.body;
  }

  close(): void {
    clearInterval(this.ticker);
    for (const viewer of this.viewers.keys()) viewer.end();
    this.viewers.clear();
  }

  private noteCluster({ object, previous }: CacheChange<Cluster>): void {
    this.note('cluster', object, object.metadata.name);
    // A template's summary lists its clusters.
    const use = (cluster?: Cluster) => [
      cluster?.spec.templateRef,
      cluster?.status?.templateSnapshot,
    ];
    if (object !== previous && sameJson(use(object), use(previous))) return;
    for (const name of [object.spec.templateRef?.name, previous?.spec.templateRef?.name]) {
      const exists =
        name && this.store.templates.get({ namespace: object.metadata.namespace, name });
      if (exists) this.note('template', object, name);
    }
  }

  private note(type: Subject['type'], { metadata: { namespace } }: Stored, name: string): void {
    if (this.viewers.size === 0) return;
    if (this.changed.size === 0) setTimeout(() => this.flush(), COALESCE_MS);
    this.changed.set(`${type}/${namespace}/${name}`, { type, namespace, name });
  }

  private flush(): void {
    const subjects = [...this.changed];
    this.changed.clear();
    for (const [key, subject] of subjects) {
      const needs = { right: WATCH[subject.type], namespace: subject.namespace };
      this.broadcast(frameOf(this.eventFor(subject), key, needs));
    }
  }

  private eventFor({ type, ...ref }: Subject): StreamEvent {
    if (type === 'cluster') {
      const cluster = this.store.clusters.get(ref);
      return cluster
        ? { type, cluster: clusterSummary(cluster) }
        : { type: 'cluster-deleted', ...ref };
    }
    const template = this.store.templates.get(ref);
    if (!template) return { type: 'template-deleted', ...ref };
    return { type, template: templateSummary(this.store, template) };
  }

  private broadcast(frame: Frame): void {
    for (const viewer of this.viewers.keys()) viewer.offer(frame);
  }

  private tick(): void {
    const isHeartbeat = ++this.ticks % HEARTBEAT_SECONDS === 0;
    const health = this.health();
    if (isHeartbeat || !sameJson(health, this.lastHealth)) {
      this.broadcast(frameOf({ type: 'health', health }));
    }
    this.lastHealth = health;
    if (!isHeartbeat) return;
    for (const [viewer, audience] of this.viewers) void this.review(viewer, audience);
  }

  private async review(viewer: Viewer, audience: Audience): Promise<void> {
    try {
      const sight = await this.sightOf(audience.caller);
      if (sight === audience.sight) return;
      audience.sight = sight;
      audience.caller.forgetVerdicts();
      viewer.offer(RESET);
    } catch (error) {
      // Any other failure means that Kubernetes is away, which `health` reports.
      if (isApiError(error, 401)) audience.signOut();
    }
  }

  private async sightOf(caller: Caller): Promise<string> {
    const caches = { cluster: this.store.clusters, template: this.store.templates };
    const parts = (['cluster', 'template'] as const).map(async (type) => {
      if (await caller.may(WATCH[type], {})) return '*';
      const namespaces = caches[type].list().map(({ metadata }) => metadata.namespace);
      return [...(await caller.permitted(WATCH[type], namespaces))].sort().join();
    });
    return (await Promise.all(parts)).join(' ');
  }
}
