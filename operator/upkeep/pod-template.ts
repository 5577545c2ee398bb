import { kinds, type V1PodTemplateSpec, type V1StatefulSet } from '@/clients/kubernetes';
import { labels, parsePodName, selectorString } from '@/model/names';
import { earlierVersion, hasSamePodSpec, rackVersion, rolloutId } from '@/model/plan/pod-version';
import type { PodVersion } from '@/model/plan/pod-version';
import type { Child } from '../children/build';
import { withEarlierVersion } from '../children/earlier-version';
import { memberNamed, type Look } from '../look';
import { podNameOf } from '../observe/inventory';
import { versionIn } from '../observe/pod-version';
import type { Pass } from '../pass-state';

/** The template that pods of this version were made from. Kubernetes keeps it while one exists. */
export async function templateMadeFrom(
  { context, cluster, memory }: Pass,
  rack: number,
  version: PodVersion,
): Promise<V1PodTemplateSpec | undefined> {
  const fits = (template?: V1PodTemplateSpec) => {
    const made = versionIn(template);
    return made !== undefined && hasSamePodSpec(made, version);
  };
  const known = (memory.earlierTemplates ??= new Map<number, V1PodTemplateSpec | undefined>());
  if (fits(known.get(rack))) return known.get(rack);
  const revisions = await context.kube.list(kinds.controllerRevision, {
    namespace: cluster.metadata.namespace,
    labelSelector: `${selectorString(cluster.metadata.name)},${labels.rack}=${rack}`,
  });
  const found = revisions
    .sort((a, b) => b.revision - a.revision)
    // A StatefulSet's revision is a patch that replaces its template.
    .map(({ data }) => (data as V1StatefulSet | undefined)?.spec?.template)
    .find(fits);
  known.set(rack, found);
  return found;
}

/** The pods that Gantry has stopped and that are not back yet, and while `acting`, the next. */
export function podsDue({ status }: Pass, look: Look, acting: boolean): string[] {
  return (status.podsInHand ?? []).flatMap(({ pod, uid, action }) => {
    const metadata = memberNamed(look, pod)?.object?.metadata;
    const isAway = !metadata || metadata.deletionTimestamp !== undefined;
    const isNext = acting && action !== 'WarmRestart' && metadata?.uid === uid;
    return action !== 'RemovePod' && (isAway || isNext) ? [pod] : [];
  });
}

/** The StatefulSet of the target, or one on the version of the pods that have yet to move. */
export async function forUnmovedPods(
  pass: Pass,
  { desired, plan: { target }, members, inventory }: Look,
  set: Child<V1StatefulSet>,
  due: string[],
): Promise<Child<V1StatefulSet>> {
  const rack = target.racks.find(
    ({ id }) => String(id) === set.object.metadata.labels?.[labels.rack],
  );
  if (!rack) return set;
  const isInRack = (pod: string) => parsePodName(target.name, pod)?.rack === rack.id;
  const wanted = rackVersion(target, rack);
  const live = inventory.statefulSets.get(rack.id);
  const version = earlierVersion({
    wanted,
    pods: members.filter(({ name }) => isInRack(name)),
    due: due.filter(isInRack),
    // One that is being deleted makes no pod.
    current: live?.metadata.deletionTimestamp ? undefined : versionIn(live?.spec?.template),
  });
  if (!version) {
    if (due.length === 0) pass.memory.earlierTemplates?.delete(rack.id);
    return set;
  }
  const onlyConfig = hasSamePodSpec(version, wanted);
  const template = onlyConfig ? undefined : await templateMadeFrom(pass, rack.id, version);
  if (!onlyConfig && !template) return set;
  return withEarlierVersion(set, {
    config: version.config,
    podSettings: version.podSettings,
    template,
    claims: inventory.claims
      .filter((claim) => isInRack(podNameOf(claim)))
      .sort((a, b) => b.metadata.name.localeCompare(a.metadata.name)),
    rolloutId: rolloutId(desired, rack.id),
  });
}
