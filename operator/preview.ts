import { clusterSchema, type AerospikeCluster } from '@/model/api/cluster';
import type { ClusterStatus } from '@/model/api/status';
import type { AerospikeClusterTemplate } from '@/model/api/template';
import { diffConfig } from '@/model/config/diff';
import { trackCopies } from '@/model/copies/track';
import { plan } from '@/model/plan/plan';
import type { PlanReport, RackConfigDiff } from '@/model/plan/types';
import { resolveCluster } from '@/model/resolve/resolve';
import type { ResolvedCluster } from '@/model/resolve/types';
import { validateCluster } from '@/model/validate/cluster';
import { renderRackConfig } from './children/config-map';
import type { Observer } from './context';
import { takeInventory } from './observe/inventory';
import { describeCluster, evidenceOf, observeMembers, type Member } from './observe/observe';
import { beginOperation } from './operations';
import { localVolumeWarnings } from './templates/local-volumes';
import { chooseSnapshot } from './templates/snapshot';

const NOTHING = { steps: [], dataLoss: null, configDiff: [] };

/**
 * What the operator would do if this manifest were stored now. It looks and plans with the
 * operator's own code, and writes nothing. The manifest must name its Kubernetes namespace.
 * `appliedTemplate` is its template, if that would be stored along with it.
 */
export async function previewPlan(
  observer: Observer,
  manifest: unknown,
  appliedTemplate?: AerospikeClusterTemplate,
): Promise<PlanReport> {
  const { store } = observer;
  const parsed = clusterSchema.safeParse(manifest).data;
  if (!parsed) return { ...validateCluster(manifest, {}), ...NOTHING };

  const previous = store.clusters.get(parsed.metadata);
  const metadata = { ...parsed.metadata, uid: previous?.metadata.uid };
  const cluster: AerospikeCluster = { ...parsed, metadata, status: previous?.status };
  const { templateRef } = cluster.spec;
  const stored =
    templateRef && store.templates.get({ ...templateRef, namespace: metadata.namespace });
  const {
    snapshot,
    blocked,
    warning = blocked,
  } = chooseSnapshot(cluster, appliedTemplate ?? stored);
  const template = blocked ? undefined : snapshot?.spec;
  const { errors, warnings } = validateCluster(manifest, { previous, template });
  if (warning) warnings.push({ path: 'spec.templateRef.name', message: warning });
  if (errors.length > 0 || blocked) return { errors, warnings, ...NOTHING };

  const desired = resolveCluster(cluster, template);
  warnings.push(...(await localVolumeWarnings(observer.kube, desired, template)));
  const status: ClusterStatus = structuredClone(cluster.status ?? {});
  const inventory = takeInventory(store, cluster, status, desired);
  const members = await observeMembers(observer, desired, inventory, status);
  const pods = members.map(({ name }) => name);
  beginOperation(desired, status, pods);
  status.copies = trackCopies(desired, evidenceOf(status, inventory, members)).copies;
  const result = plan(desired, describeCluster(cluster, status, inventory, members));
  if (desired.spec.paused && result.steps.length > 0) {
    warnings.push({
      path: 'spec.paused',
      message: 'These steps wait until the cluster is resumed.',
    });
  }
  return {
    errors,
    warnings: [...warnings, ...result.warnings],
    steps: result.steps,
    dataLoss: result.dataLoss,
    configDiff: configDiff(desired, members),
  };
}

function configDiff(desired: ResolvedCluster, members: Member[]): RackConfigDiff[] {
  const seeds = members.map(({ name }) => name);
  return desired.racks.flatMap((rack) => {
    const running = members.flatMap((pod) => (pod.rack === rack.id ? (pod.contents ?? []) : []));
    const outdated = running.find(({ configHash }) => configHash !== rack.configHash);
    if (running.length > 0 && !outdated) return [];
    return {
      rack: rack.id,
      changes: outdated ? diffConfig(outdated.config, rack.config) : [],
      before: outdated
        ? renderRackConfig(desired, { ...rack, config: outdated.config }, seeds)
        : '',
      after: renderRackConfig(desired, rack, seeds),
    };
  });
}
