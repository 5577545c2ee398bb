import { kinds, type V1StatefulSet } from '@/clients/kubernetes';
import { sameJson } from '@/model/json';
import { CLAIMS_HASH, names, parsePodName } from '@/model/names';
import type { ResolvedCluster } from '@/model/resolve/types';
import { publications } from '@/model/validate/openings';
import { applyChild, assertOwnable, pruneChildren } from '../apply';
import { buildChildren, type Child, type Layout } from '../children/build';
import { kubernetesPolicy } from '../children/network-policy';
import type { Look } from '../look';
import type { Pass } from '../pass-state';
import { OPTIONAL_KINDS } from '../store';
import { createJammedPods } from './jammed-pods';
import { deleteAroundPods } from './orphaning';
import { assertPodsAdmitted } from './pod-admission';
import { podsToAwait } from './volume-preparation';

type StatefulSetChild = Child<V1StatefulSet>;

/** Makes the child objects match the plan's target, with these pods added or removed. */
export async function syncChildren(
  pass: Pass,
  look: Look,
  { add = [], remove = [] }: { add?: string[]; remove?: string[] } = {},
): Promise<void> {
  const pods = [...look.members.map(({ name }) => name), ...add].filter(
    (pod) => !remove.includes(pod),
  );
  const layout = { ...layoutOf(look, pods), appliedSpec: pass.status.appliedSpec };
  const children = await withServedKinds(pass, look, childrenFor(pass, look.plan.target, layout));
  await assertOwnable(pass, children);
  for (const set of children.filter(isStatefulSet))
    await assertPodsAdmitted(pass, look, set.object);
  for (const child of children) {
    if (!isStatefulSet(child)) await applyChild(pass, child);
    // Its first version comes with its first pod, which saves a write.
    else if (
      child.object.spec?.replicas ||
      pass.context.store.statefulSets.get(child.object.metadata)
    ) {
      await applyStatefulSet(pass, look, child);
    }
  }
  const departing = await shrinkDepartingRacks(pass, look, layout);
  await pruneChildren(
    pass,
    (kind, name) =>
      kind === kinds.podDisruptionBudget.kind ||
      departing.includes(`${kind}/${name}`) ||
      children.some((child) => child.kind.kind === kind && child.object.metadata.name === name),
  );
}

/** Most passes would build the same objects again, which is a third of their work. */
function childrenFor({ memory, context }: Pass, target: ResolvedCluster, layout: Layout): Child[] {
  if (memory.built?.target !== target || !sameJson(memory.built.layout, layout)) {
    memory.built = { target, layout, children: buildChildren(target, layout, context.settings) };
  }
  return memory.built.children;
}

function isStatefulSet(child: Child): child is StatefulSetChild {
  return child.kind === kinds.statefulSet;
}

function layoutOf(look: Look, pods: string[]): Layout {
  const running = Object.fromEntries(
    look.members.map(({ name, contents }) => [name, contents?.config]),
  );
  const layout: Layout = { pods, running, replicas: {}, awaitVolumes: {} };
  const awaited = podsToAwait(look, pods);
  for (const pod of pods) {
    const rack = parsePodName(look.desired.name, pod)?.rack ?? 0;
    layout.replicas[rack] = (layout.replicas[rack] ?? 0) + 1;
    if (awaited.includes(pod)) (layout.awaitVolumes[rack] ??= []).push(pod);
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

/** No step may be taken until the old StatefulSet has gone and the new one is there. */
export class Replacing extends Error {
  constructor() {
    super('a StatefulSet is being made again, around its pods, for changed volume claims');
  }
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
      const patch = { metadata: { uid: live.metadata.uid }, spec: { replicas } };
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
