import { kinds, type V1StatefulSet } from '@/clients/kubernetes';
import { sameJson } from '@/model/json';
import { CLAIMS_HASH, labels, names, parsePodName, REPLICAS } from '@/model/names';
import { rackVersion, stoppingUnmoved } from '@/model/plan/pod-version';
import type { Step } from '@/model/plan/types';
import { nodeIdPrefix } from '@/model/resolve/resolve';
import type { ResolvedCluster } from '@/model/resolve/types';
import { publications } from '@/model/validate/openings';
import { applyChild, assertOwnable, exists, pruneChildren } from '../apply';
import { buildChildren, type Child, type Layout } from '../children/build';
import { buildConfigMap } from '../children/config-map';
import { kubernetesPolicy } from '../children/network-policy';
import { memberNamed, type Look } from '../look';
import { versionIn } from '../observe/pod-version';
import type { Pass } from '../pass-state';
import { waitForPod } from '../steps/wait';
import { OPTIONAL_KINDS } from '../store';
import { createJammedPods } from './jammed-pods';
import { deleteAroundPods, Replacing } from './orphaning';
import { creationRefusal, explainVacancies } from './pod-admission';
import { forUnmovedPods, podsDue } from './pod-template';
import { assertRacksOwnable } from './taken-names';
import { podsToAwait } from './volume-preparation';

type StatefulSetChild = Child<V1StatefulSet>;

/** Makes the child objects match the plan's target, with these pods added, removed or `next` to be added. */
export async function syncChildren(
  pass: Pass,
  look: Look,
  { add = [], remove = [], next = [] }: Partial<Record<'add' | 'remove' | 'next', string[]>> = {},
): Promise<void> {
  const pods = [...look.members.map(({ name }) => name), ...add].filter(
    (pod) => !remove.includes(pod),
  );
  const layout = layoutOf(pass, look, pods);
  const due = [...add, ...next, ...podsDue(pass, look, true)];
  const children = await wantedChildren(pass, look, layout, due);
  await assertRacksOwnable(pass, look, layout);
  await assertOwnable(pass, children);
  for (const child of children) await ensureChild(pass, look, child);
  const { spec } = pass.cluster;
  pass.status.childrenSource = { spec, template: pass.status.templateSnapshot?.spec };
  for (const set of children.filter(isStatefulSet)) await explainVacancies(pass, look, set.object);

  const departing = await shrinkDepartingRacks(pass, look, layout);
  await pruneChildren(
    pass,
    (kind, name) =>
      kind === kinds.podDisruptionBudget.kind ||
      departing.includes(`${kind}/${name}`) ||
      children.some((child) => child.kind.kind === kind && child.object.metadata.name === name),
  );
}

/** Puts the target in the template, just before the step deletes its pods. */
export async function ensureTemplateFor(pass: Pass, look: Look, step: Step) {
  if (step.action !== 'PodRestart' && step.action !== 'NewVolume') return undefined;
  await syncChildren(pass, look);
  const { target } = look.plan;
  const rack = target.racks.find(({ id }) => id === memberNamed(look, step.pods[0] ?? '')?.rack);
  if (!rack) return undefined;
  const pods = look.members.filter((member) => member.rack === rack.id);
  const wanted = rackVersion(target, rack);
  const pod = stoppingUnmoved({ wanted, pods, due: podsDue(pass, look, true) })?.name;
  return pod === undefined ? undefined : waitForPod(look, pod);
}

/** The children of the plan's target. Only the pods that are `due` get it from their StatefulSet. */
export async function wantedChildren(pass: Pass, look: Look, layout: Layout, due: string[]) {
  const built = await withServedKinds(pass, look, childrenFor(pass, look.plan.target, layout));
  const children = lostConfigMaps(pass, look, layout);
  for (const child of built) {
    children.push(isStatefulSet(child) ? await statefulSetFor(pass, look, child, due) : child);
  }
  return children;
}

/** A pod that Kubernetes refuses to make as it was can only come back on the target. */
async function statefulSetFor(pass: Pass, look: Look, set: StatefulSetChild, due: string[]) {
  const earlier = await forUnmovedPods(pass, look, set, due);
  const rack = Number(set.object.metadata.labels?.[labels.rack]);
  const missing = look.members.find((member) => member.rack === rack && !member.object);
  if (earlier === set || !missing) return earlier;
  const latest = await creationRefusal(pass, look, set.object, missing);
  return !latest && (await creationRefusal(pass, look, earlier.object, missing)) ? set : earlier;
}

export async function ensureChild(pass: Pass, look: Look, child: Child): Promise<void> {
  if (!isStatefulSet(child)) await applyChild(pass, child);
  // Its first version comes with its first pod, which saves a write.
  else if (child.object.spec?.replicas || exists(pass, child)) {
    await applyStatefulSet(pass, look, child);
  }
}

/** No spec describes a departing rack any more, so its pods do. */
function lostConfigMaps(pass: Pass, { plan: { target }, members }: Look, layout: Layout): Child[] {
  const departing = members.filter(
    ({ rack, contents }) => contents && !target.racks.some(({ id }) => id === rack),
  );
  return [...new Map(departing.map(({ rack, contents }) => [rack, contents]))]
    .flatMap(([id, contents]) => {
      const prefix = nodeIdPrefix(target.namespace, target.name, id);
      return contents
        ? buildConfigMap(target, { ...contents, id, nodeIdPrefix: prefix }, layout)
        : [];
    })
    .filter((child) => !exists(pass, child));
}

/** Most passes would build the same objects again, which is a third of their work. */
function childrenFor({ memory, context }: Pass, target: ResolvedCluster, layout: Layout): Child[] {
  if (memory.built?.target !== target || !sameJson(memory.built.layout, layout)) {
    memory.built = { target, layout, children: buildChildren(target, layout, context.settings) };
  }
  return memory.built.children;
}

export function isStatefulSet(child: Child): child is StatefulSetChild {
  return child.kind === kinds.statefulSet;
}

export function layoutOf({ status: { appliedSpec } }: Pass, look: Look, pods: string[]): Layout {
  const running = Object.fromEntries(
    look.members.map(({ name, contents }) => [name, contents?.config]),
  );
  const configs: Layout['configs'] = {};
  for (const { rack, contents } of look.members) {
    // A missing pod is being made from the template as it stands.
    const { config } =
      contents ?? versionIn(look.inventory.statefulSets.get(rack)?.spec?.template) ?? {};
    if (config) (configs[rack] ??= []).push(config);
  }
  const claimOrder = Object.fromEntries(
    [...look.inventory.statefulSets].map(([rack, { spec }]) => [
      rack,
      (spec?.volumeClaimTemplates ?? []).flatMap(({ metadata }) => metadata?.name ?? []),
    ]),
  );
  const layout: Layout = {
    pods,
    running,
    appliedSpec,
    configs,
    claimOrder,
    replicas: {},
    awaitVolumes: {},
  };
  for (const pod of pods) {
    const rack = parsePodName(look.desired.name, pod)?.rack ?? 0;
    layout.replicas[rack] = (layout.replicas[rack] ?? 0) + 1;
  }
  // Someone who scales the StatefulSet by hand starts pods on stale claims too.
  const stale = look.observed.claims.flatMap(({ pod, state }) => (state === 'dirty' ? pod : []));
  for (const pod of podsToAwait(look, [...new Set([...pods, ...stale.sort()])])) {
    (layout.awaitVolumes[parsePodName(look.desired.name, pod)?.rack ?? 0] ??= []).push(pod);
  }
  return layout;
}

/** Leaves out, with a warning, what this Kubernetes has no CRD for. */
async function withServedKinds(pass: Pass, look: Look, children: Child[]): Promise<Child[]> {
  const { kube, store, settings } = pass.context;
  const served: Child[] = [];
  for (const child of children) {
    const { kind, object } = child;
    const known =
      !OPTIONAL_KINDS.includes(kind) || store.children.get(kind.kind)?.get(object.metadata);
    if (known || (await kube.serves(kind))) {
      served.push(child);
      continue;
    }
    const isPolicy = kind === kinds.ciliumNetworkPolicy;
    // A working policy stays, and follows the spec, until its replacement exists.
    // So does one without which the database would be published to anyone.
    const standsIn =
      isPolicy &&
      (store.children.get(kinds.networkPolicy.kind)?.get(object.metadata) !== undefined ||
        publications(look.plan.target).length > 0);
    if (standsIn) served.push(kubernetesPolicy(look.plan.target, settings));
    const meanwhile = standsIn ? ' The NetworkPolicy stays until then.' : '';
    pass.warnings.push({
      path: isPolicy ? 'spec.networkPolicyConfig.type' : 'spec.monitoring',
      message: `This Kubernetes has no ${kind.kind} CRD, so ${object.metadata.name} does not exist. Gantry creates it once the CRD is installed.${meanwhile}`,
    });
  }
  return served;
}

/** Claim templates cannot change, so for new ones the StatefulSet is made again around its pods. */
async function applyStatefulSet(pass: Pass, look: Look, { kind, object }: StatefulSetChild) {
  const claimsHash = object.metadata.annotations?.[CLAIMS_HASH];
  const live = pass.context.store.statefulSets.get(object.metadata);
  if (live?.metadata.deletionTimestamp) throw new Replacing();
  if (live && live.metadata.annotations?.[CLAIMS_HASH] !== claimsHash) {
    await deleteAroundPods(pass, look, live);
    throw new Replacing();
  }
  await applyChild(pass, { kind, object });
  await createJammedPods(pass, look, object);
}

/** A rack that left the spec keeps its objects as they are until its last pod has gone. */
async function shrinkDepartingRacks(pass: Pass, look: Look, layout: Layout): Promise<string[]> {
  const { kube, store } = pass.context;
  const { name, racks } = look.plan.target;
  const kept = [];
  for (const rack of look.inventory.replicas.keys()) {
    const live = store.statefulSets.get({
      ...pass.cluster.metadata,
      name: names.statefulSet(name, rack),
    });
    if (!live || racks.some(({ id }) => id === rack)) continue;
    const replicas = layout.replicas[rack] ?? 0;
    if (replicas !== live.spec?.replicas) {
      const annotations = { [REPLICAS]: String(replicas) };
      const patch = { metadata: { uid: live.metadata.uid, annotations }, spec: { replicas } };
      store.statefulSets.remember(await kube.patch(kinds.statefulSet, live.metadata, patch));
    }
    const hasPods = [...look.inventory.pods.keys()].some(
      (pod) => parsePodName(name, pod)?.rack === rack,
    );
    if (replicas > 0 || hasPods) {
      kept.push(`StatefulSet/${live.metadata.name}`, `ConfigMap/${names.configMap(name, rack)}`);
    }
  }
  return kept;
}
