import { isApiError, type CacheChange, type Stored } from '@/clients/kubernetes';
import { sameJson } from '@/model/json';
import { versionOf } from './apply';
import type { OperatorContext } from './context';
import { isPassingConflict, problemOf } from './failures';
import { IntentCache } from './intent';
import { SETTLED_MS } from './pace';
import { runPass } from './pass';
import { Pass, type Memory } from './pass-state';
import { WorkQueue, type Again } from './queue';
import { ProgressThrottle } from './status/progress';
import { AlarmDelay } from './status/alarm-delay';
import { reportUnobserved } from './status/report';
import { RepeatGuard } from './steps/repeat-guard';
import { claimUserKeys, clusterKey, ownerKey, type Cluster, type ClusterStore } from './store';
import { recordTemplateUsers } from './templates/used-by';

/** Reconciles every cluster and template in the store until it is stopped. */
export function startOperator(given: Omit<OperatorContext, 'progress'>): { stop(): Promise<void> } {
  const context = { ...given, progress: new ProgressThrottle() };
  const { store, log, metrics, settings } = context;
  const memories = new Map<string, Memory>();
  const clusters = new WorkQueue({
    concurrency: settings.concurrency,
    run: (key) => reconcile(context, memories, key),
    failed: (cluster, err) => log.warn({ cluster, err }, 'A pass failed, and will be tried again'),
    depthChanged: (depth) => metrics.queued(depth),
  });
  const templates = new WorkQueue({
    concurrency: 2,
    run: async (key) => {
      const template = store.templates.get(refOf(key));
      const users = store.clusters.byIndex('template', key);
      if (template) await recordTemplateUsers(context.kube, template, users);
      return undefined;
    },
    failed: (template, err) => log.warn({ template, err }, 'usedBy was not updated'),
  });

  const subscriptions = subscribe(store, clusters, templates);
  for (const template of store.templates.list()) templates.add(clusterKey(template));
  for (const cluster of store.clusters.list()) {
    // After a takeover, the clusters that were in the middle of something go first.
    const afterMs = Math.random() * Math.min(SETTLED_MS, store.clusters.list().length * 20);
    if (isSettled(cluster)) clusters.schedule(clusterKey(cluster), { afterMs, idle: true });
    else clusters.add(clusterKey(cluster));
  }

  return {
    async stop() {
      for (const unsubscribe of subscriptions) unsubscribe();
      await Promise.all([clusters.stop(), templates.stop()]);
    },
  };
}

function refOf(key: string) {
  const [namespace, name = ''] = key.split('/');
  return { namespace, name };
}

function isSettled({ metadata, status }: Cluster): boolean {
  const seen = status?.observedGeneration === metadata.generation;
  return status?.phase === 'Completed' && seen && !metadata.deletionTimestamp;
}

async function reconcile(
  context: OperatorContext,
  memories: Map<string, Memory>,
  key: string,
): Promise<Again> {
  const cluster = context.store.clusters.get(refOf(key));
  if (cluster?.metadata.uid !== memories.get(key)?.uid) memories.delete(key);
  if (!cluster) return undefined;
  const { uid } = cluster.metadata;
  const memory: Memory = memories.get(key) ?? {
    uid,
    intents: new IntentCache(),
    applied: new Map(),
    started: new Map(),
    repeats: new RepeatGuard(),
    alarmDelay: new AlarmDelay(),
    fillTrends: new Map(),
  };
  memories.set(key, memory);

  const started = performance.now();
  const pass = new Pass(context, cluster, memory);
  try {
    const again = await runPass(pass);
    if (!isApiError(pass.failure, 404, 409)) memory.conflictsSince = undefined;
    return again;
  } catch (error) {
    if (isPassingConflict(pass, error)) return { afterMs: 50 };
    const problem = problemOf(pass, error);
    // From the stored status, since the draft may be what Kubernetes refused.
    memory.postponed = undefined;
    await reportUnobserved(new Pass(context, pass.cluster, memory), problem).catch(() => undefined);
    throw error;
  } finally {
    if (pass.failure) context.log.debug({ cluster: key, err: pass.failure }, 'A reconcile failed');
    const result = pass.failure ? 'error' : 'ok';
    context.metrics.passFinished(result, (performance.now() - started) / 1000);
  }
}

function subscribe(store: ClusterStore, clusters: WorkQueue, templates: WorkQueue): (() => void)[] {
  const wakeOwner = ({ object }: { object: Stored }) => clusters.add(ownerKey(object));
  const onSpecChange = (change: CacheChange<Stored>) => {
    const { type, object, previous } = change;
    if (type !== 'modified' || !previous || versionOf(object) !== versionOf(previous))
      wakeOwner(change);
  };
  return [
    store.clusters.subscribe(({ type, object, previous }) => {
      if (type === 'modified' && sameJson(wishes(object), previous && wishes(previous))) return;
      clusters.add(clusterKey(object), { resetBackOff: true });
      for (const { metadata, spec } of [object, previous ?? object]) {
        if (spec.templateRef) templates.add(`${metadata.namespace}/${spec.templateRef.name}`);
      }
    }),
    store.templates.subscribe(({ object }) => {
      templates.add(clusterKey(object));
      for (const user of store.clusters.byIndex('template', clusterKey(object))) {
        clusters.add(clusterKey(user), { resetBackOff: true });
      }
    }),
    store.nodes.subscribe(({ type, object, previous }) => {
      const facts = (node = object) => [
        node.status?.conditions?.[0]?.status,
        node.status?.addresses,
        node.spec?.unschedulable,
      ];
      if (type === 'modified' && sameJson(facts(object), facts(previous))) return;
      for (const pod of store.pods.byIndex('node', object.metadata.name))
        wakeOwner({ object: pod });
    }),
    store.pods.subscribe(wakeOwner),
    store.claims.subscribe(({ object }) => {
      for (const key of claimUserKeys(object))
        if (store.clusters.get(refOf(key))) clusters.add(key);
    }),
    ...[...store.children.values()].map((cache) => cache.subscribe(onSpecChange)),
  ];
}

/** All of a cluster but its status, which is the operator's own doing. */
function wishes({
  metadata: { uid, generation, annotations, finalizers, deletionTimestamp },
}: Cluster) {
  return { uid, generation, annotations, finalizers, deletionTimestamp };
}
