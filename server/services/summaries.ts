import type { Stored } from '@/clients/kubernetes';
import type { Fullness } from '@/model/api/status';
import type { AerospikeClusterTemplate } from '@/model/api/template';
import { isList, valueAt } from '@/model/json';
import { memoized } from '@/model/memoized';
import type { ClusterSummary, TemplateSummary } from '@/model/rest/summary';
import { withOverrides } from '@/model/resolve/template';
import { givesTheSame } from '@/model/resolve/template-version';
import { clusterKey, type Cluster, type ClusterStore } from '@/operator/store';
import { diagnoseCluster, healthOf } from './diagnosis';
import { runningOperation } from './operation-state';
import { ownerOf } from './ownership';

/** The cache replaces an object when it changes, so a summary lasts as long as its object. */
export const clusterSummary = memoized(summarise);

function summarise(cluster: Cluster): ClusterSummary {
  const { metadata, spec, status = {} } = cluster;
  const { generation = 1 } = metadata;
  const inherited = withOverrides(spec, status.templateSnapshot?.spec);
  const operation = runningOperation(cluster);
  const trouble = diagnoseCluster(cluster).find(({ severity }) => severity !== 'waiting');
  const pods = Object.values(status.pods ?? {});
  return {
    ...identityOf(cluster),
    generation,
    phase: status.phase,
    phaseReason: status.phaseReason,
    phaseSince: status.phaseSince,
    health: healthOf(
      trouble,
      pods.some(({ nodeID }) => nodeID),
    ),
    fullness: nearestLimit(status.fullness),
    observed: status.observedGeneration === generation,
    size: spec.size ?? inherited.size ?? 0,
    readyPods: pods.filter((pod) => pod.isRunningAndReady).length,
    image: spec.image ?? inherited.image,
    aerospikeNamespaces: namespaceNames(spec.aerospikeConfig),
    paused: spec.paused ?? false,
    deleting: metadata.deletionTimestamp !== undefined,
    remainingPartitions: status.migrationStatus?.remainingPartitions ?? 0,
    operation: operation && {
      id: operation.id,
      kind: operation.kind,
      done: operation.completedPods?.length ?? 0,
      total: operation.pods?.length ?? 0,
    },
    template: spec.templateRef && {
      name: spec.templateRef.name,
      synced: status.templateSnapshot?.synced ?? true,
      missing: status.templateSnapshot?.missing,
    },
    trouble,
  };
}

function nearestLimit(all: Fullness[] = []): ClusterSummary['fullness'] {
  const share = ({ usedPercent = NaN, limitPercent = NaN }: Fullness) => usedPercent / limitPercent;
  const [nearest] = all.filter(({ of }) => of).sort((a, b) => share(b) - share(a));
  if (!nearest) return undefined;
  const { namespace, of, usedPercent, limitPercent } = nearest;
  const [fullAt] = all.flatMap((each) => each.fullAt ?? []).sort();
  return { namespace, of, usedPercent, limitPercent, fullAt };
}

export function templateSummary(
  store: ClusterStore,
  template: Stored<AerospikeClusterTemplate>,
): TemplateSummary {
  const { description, image, size } = template.spec;
  const usedBy = store.clusters
    .byIndex('template', clusterKey(template))
    .map(({ metadata, status }) => ({
      name: metadata.name,
      synced: givesTheSame(status?.templateSnapshot?.spec ?? template.spec, template.spec),
    }))
    .sort((a, b) => a.name.localeCompare(b.name));
  return { ...identityOf(template), description, image, size, usedBy };
}

function identityOf({ metadata }: Stored) {
  const { namespace, name, uid, resourceVersion, creationTimestamp: createdAt } = metadata;
  return { namespace, name, uid, resourceVersion, createdAt, owner: ownerOf(metadata) };
}

function namespaceNames(config: unknown): string[] {
  const namespaces = valueAt(config, ['namespaces']);
  return (isList(namespaces) ? namespaces : [])
    .map((namespace) => valueAt(namespace, ['name']))
    .filter((name) => typeof name === 'string');
}
