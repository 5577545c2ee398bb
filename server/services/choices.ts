import { isApiError, kinds } from '@/clients/kubernetes';
import { collectionPath } from '@/clients/kubernetes/kinds';
import { ZONE_LABEL } from '@/model/names';
import {
  actionSchema,
  type Choices,
  type NamespaceChoice,
  type Rights,
} from '@/model/rest/session';
import { describeClass } from '@/operator/surroundings';
import type { Caller } from '../auth/caller';
import { onClusters, onTemplates, rightsOfAction, type Scope } from '../auth/rights';
import type { SignedInCall } from '../rest/route';
import type { Services } from './services';

const LIST_NODES = { verb: 'list', group: '', resource: 'nodes' } as const;
/** With no fallback type, so that no Secret's value ever reaches this process. */
const METADATA_ONLY = 'application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1';

export async function rightsOf(caller: Caller, { namespace, name }: Scope): Promise<Rights> {
  const verdicts = actionSchema.options.map(async (action) => {
    const obstacles = rightsOfAction[action].map((right) => {
      const isAboutNamed = right.verb !== 'create' && right.resource !== 'pods';
      return caller.obstacle(right, { namespace, name: isAboutNamed ? name : undefined });
    });
    const reason = (await Promise.all(obstacles)).find((obstacle) => obstacle !== undefined);
    return [action, { allowed: reason === undefined, reason }] as const;
  });
  // Object.fromEntries forgets that every action has its entry.
  return Object.fromEntries(await Promise.all(verdicts)) as Rights;
}

/** Those in which the caller may see or create something. */
export async function namespaceChoices({
  caller,
  services,
}: SignedInCall): Promise<NamespaceChoice[]> {
  const all = await namespaceNames(services);
  const [clusterLists, templateLists, forClusters, forTemplates] = await Promise.all([
    caller.permitted(onClusters('list'), all),
    caller.permitted(onTemplates('list'), all),
    caller.permitted(onClusters('create'), all),
    caller.permitted(onTemplates('create'), all),
  ]);
  const usable = all.filter((name) =>
    [clusterLists, templateLists, forClusters, forTemplates].some((names) => names.has(name)),
  );
  const [clusterWatches, templateWatches] = await Promise.all([
    caller.permitted(onClusters('watch'), usable),
    caller.permitted(onTemplates('watch'), usable),
  ]);
  const writable = !services.settings.readOnly;
  return usable.map((name) => ({
    name,
    canCreateCluster: writable && forClusters.has(name),
    canCreateTemplate: writable && forTemplates.has(name),
    canListClusters: clusterLists.has(name),
    canListTemplates: templateLists.has(name),
    canWatchClusters: clusterWatches.has(name),
    canWatchTemplates: templateWatches.has(name),
  }));
}

async function namespaceNames({ kube, store }: Services): Promise<string[]> {
  if (store.namespaces.length > 0) return store.namespaces.toSorted();
  return (await kube.list(kinds.namespace))
    .filter(({ metadata }) => !metadata.deletionTimestamp)
    .map(({ metadata }) => metadata.name);
}

export async function choicesIn({
  caller,
  services,
  params,
}: SignedInCall<{ namespace: string }>): Promise<Choices> {
  const nodes = services.store.nodes
    .list()
    .map(({ metadata }) => ({ name: metadata.name, zone: metadata.labels?.[ZONE_LABEL] }))
    .sort((a, b) => a.name.localeCompare(b.name));
  const [storageClasses, secrets, nodesHidden] = await Promise.all([
    unlessForbidden(services.kube.list(kinds.storageClass).then((all) => all.map(describeClass))),
    unlessForbidden(secretNames(caller, params.namespace)),
    caller.obstacle(LIST_NODES, {}),
  ]);
  return {
    storageClasses,
    zones: { items: [...new Set(nodes.flatMap(({ zone }) => zone ?? []))].sort() },
    nodes: nodesHidden ? { items: [], unavailable: nodesHidden } : { items: nodes },
    secrets,
  };
}

async function secretNames({ kube }: Caller, namespace: string): Promise<string[]> {
  const { items } = await kube.transport.json<{ items: { metadata: { name: string } }[] | null }>({
    method: 'GET',
    path: collectionPath(kinds.secret, namespace),
    query: { fieldSelector: 'type!=helm.sh/release.v1' },
    accept: METADATA_ONLY,
  });
  return (items ?? []).map(({ metadata }) => metadata.name);
}

async function unlessForbidden<T>(
  request: Promise<T[]>,
): Promise<{ items: T[]; unavailable?: string }> {
  try {
    return { items: await request };
  } catch (error) {
    if (isApiError(error, 403)) return { items: [], unavailable: error.message };
    throw error;
  }
}
