import { clusterSchema, type AerospikeCluster } from '@/model/api/cluster';
import type { ClusterStatus } from '@/model/api/status';
import type { AerospikeClusterTemplate } from '@/model/api/template';
import { trackCopies } from '@/model/copies/track';
import type { Finding } from '@/model/findings';
import { sameJson } from '@/model/json';
import type { PodContents } from '@/model/plan/observed';
import { plan } from '@/model/plan/plan';
import { review } from '@/model/plan/review';
import type { PlanReport, RackConfigDiff } from '@/model/plan/types';
import { realChanges } from '@/model/resolve/config-meaning';
import { resolveCluster } from '@/model/resolve/resolve';
import { templateVersion } from '@/model/resolve/template-version';
import type { ResolvedCluster } from '@/model/resolve/types';
import { pointAtTemplateRef, traceToSource } from '@/model/validate/blame';
import { isSameApartFromPause } from '@/model/same-spec';
import { validateCluster } from '@/model/validate/cluster';
import { snapshotFor } from '@/model/validate/history';
import { renderRackConfig } from './children/config-map';
import type { Observer } from './context';
import { readIntent } from './intent';
import { takeInventory } from './observe/inventory';
import { describeCluster, evidenceOf, observeMembers, type Member } from './observe/observe';
import { beginOperation } from './operations';
import { missingKindWarnings, readStorageClasses } from './surroundings';
import { localVolumeWarnings } from './templates/local-volumes';
import { chooseSnapshot, type SnapshotChoice } from './templates/snapshot';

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
  const choice = chooseSnapshot(cluster, appliedTemplate ?? stored);
  const { snapshot, blocked, warning = blocked ?? choice.unreviewed } = choice;
  const template = blocked ? undefined : snapshot?.spec;
  const { errors, warnings } = validateCluster(manifest, { previous, template });
  if (warning) warnings.push({ path: 'spec.templateRef.name', message: warning });
  if (errors.length > 0 || blocked) return { errors, warnings, ...NOTHING };

  const desired = resolveCluster(cluster, template);
  const status: ClusterStatus = structuredClone(cluster.status ?? {});
  const inventory = takeInventory(store, cluster, status, desired);
  const hasClaims = desired.racks.some(({ storage }) =>
    storage.volumes.some(({ source }) => source.persistentVolume),
  );
  const [members, classes, ...found] = await Promise.all([
    observeMembers(observer, desired, inventory, status),
    hasClaims ? readStorageClasses(observer.kube) : [],
    localVolumeWarnings(observer.kube, desired, template),
    missingKindWarnings(observer, desired),
  ]);
  const pods = members.map(({ name }) => name);
  beginOperation(desired, status, pods);
  status.copies = trackCopies(desired, evidenceOf(status, inventory, members)).copies;
  const observed = describeCluster(cluster, status, inventory, members);
  const result = plan(desired, observed);
  const shown = review(result, {
    desired,
    observed,
    classes,
    isPending: !isSameApartFromPause(status.appliedSpec, cluster.spec),
    ...standingOf(cluster, choice, previous),
  });

  const located = (finding: Finding) =>
    pointAtTemplateRef(traceToSource(finding, cluster, template), templateRef?.name);
  if (shown.errors.length > 0) return { errors: shown.errors.map(located), warnings, ...NOTHING };
  return {
    ...shown,
    warnings: [...warnings, ...found.flat(), ...shown.warnings.map(located), ...result.warnings],
    dataLoss: result.dataLoss,
    configDiff: configDiff(desired, members),
    templateVersion: template && templateVersion(template),
  };
}

/** What the stored cluster brings to a review. */
function standingOf(
  cluster: AerospikeCluster,
  choice: SnapshotChoice,
  previous?: AerospikeCluster,
) {
  if (!previous) return {};
  const { spec, status } = previous;
  // An edit is judged against the stored spec, but the operator goes by the last one that ran.
  const isApplied = sameJson(spec, status?.appliedSpec);
  return {
    previous: resolveCluster(previous, snapshotFor(previous, status)),
    refusal: isApplied ? undefined : readIntent(cluster, choice).refusal?.message,
    earlierLoss: status?.dataLoss,
  };
}

function configDiff(desired: ResolvedCluster, members: Member[]): RackConfigDiff[] {
  const seeds = members.map(({ name }) => name);
  return desired.racks.flatMap((rack) => {
    const running = members.flatMap((pod) => (pod.rack === rack.id ? (pod.contents ?? []) : []));
    const changesFrom = ({ config }: PodContents) =>
      realChanges(config, rack.config, desired.image);
    const outdated = running.find((contents) => changesFrom(contents).length > 0);
    if (running.length > 0 && !outdated) return [];
    return {
      rack: rack.id,
      changes: outdated ? changesFrom(outdated) : [],
      before: outdated
        ? renderRackConfig(desired, { ...rack, config: outdated.config }, seeds)
        : '',
      after: renderRackConfig(desired, rack, seeds),
    };
  });
}
