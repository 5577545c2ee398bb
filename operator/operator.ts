import { isApiError, type CacheChange, type Stored } from '@/clients/kubernetes';
import { sameJson } from '@/model/json';
import { versionOf } from './apply';
import type { OperatorContext } from './context';
import { IntentCache } from './intent';
import { SETTLED_MS } from './pace';
import { runPass } from './pass';
import { Pass, type Memory } from './pass-state';
import { WorkQueue, type Again } from './queue';
import { ProgressThrottle } from './status/progress';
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
  const memory = memories.get(key) ?? {
    uid,
    intents: new IntentCache(),
    applied: new Map(),
    started: new Map(),
    repeats: new RepeatGuard(),
  };
  memories.set(key, memory);

  const started = performance.now();
  let result: 'ok' | 'error' = 'ok';
  try {
    return await runPass(new Pass(context, cluster, memory));
  } catch (error) {
    // Something changed under the pass. The cache will have it in a moment.
    if (
      isApiError(error, 409) ||
      (isApiError(error, 404) && !context.store.clusters.get(refOf(key)))
    ) {
      return { afterMs: 50 };
    }
    result = 'error';
    throw error;
  } finally {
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
