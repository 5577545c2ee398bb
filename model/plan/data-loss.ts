import type { DataLoss } from '../api/status';
import { dataPaths, mountFor } from '../config/storage-paths';
import type { NamespaceConfig } from '../config/types';
import { digest } from '../json';
import type { ResolvedCluster } from '../resolve/types';
import { overfullNamespaces } from './capacity';
import { absentPods, isOut } from './gate';
import { claimsOf, type ObservedCluster, type ObservedPod } from './observed';
import { copiesOf, desiredFactors } from './replication';
import { Roster, type Place } from './roster';
import type { Step } from './types';

type Risk = DataLoss['risks'][number];
type Setup = NonNullable<Place['setup']>;

export const ALWAYS_ACCEPT = 'always';

interface Scope {
  desired: ResolvedCluster;
  target: ResolvedCluster;
  observed: ObservedCluster;
}

/** Safety rule 3: walks the steps, and marks each one that would destroy records. */
export function assessDataLoss(
  steps: Step[],
  scope: Scope,
): { steps: Step[]; dataLoss: DataLoss | null } {
  if (steps.length === 0) return { steps, dataLoss: null };
  const { desired, target, observed } = scope;
  const roster = new Roster(target, observed.pods);
  const risks = new Map<string, Risk>();
  const marked = steps.map((step, index) => {
    const last = index === steps.length - 1;
    const found = risksOf(step, roster, scope);
    advance(roster, step, last ? desired : target);
    if (last || step.action === 'RemovePod') found.push(...overfullNamespaces(roster, observed));
    for (const risk of found) if (!risks.has(risk.namespace)) risks.set(risk.namespace, risk);
    const destroys = [...new Set(found.map((risk) => risk.namespace))];
    return destroys.length > 0 ? { ...step, destroys } : step;
  });
  if (risks.size === 0) return { steps, dataLoss: null };
  const id = changeId(desired, observed);
  const accepted = observed.consent === id || observed.consent === ALWAYS_ACCEPT;
  return { steps: marked, dataLoss: { id, accepted, risks: [...risks.values()] } };
}

/** Whether losing any one pod as it is now, to an eviction say, would destroy records. */
export function evictionLosesData(target: ResolvedCluster, observed: ObservedCluster): boolean {
  const roster = new Roster(target, observed.pods);
  return observed.pods.some(({ name }) => {
    const step: Step = { action: 'PodRestart', pods: [name], reason: '', gated: true };
    return risksOf(step, roster, { desired: target, target, observed }).length > 0;
  });
}

/**
 * The same from before the change is stored until it is done, and never again afterwards: it
 * covers where the cluster goes, and the last generation that was carried out.
 */
function changeId(desired: ResolvedCluster, observed: ObservedCluster): string {
  const replaced = observed.replacePod && claimsOf(observed, observed.replacePod);
  return digest([
    desired.uid,
    observed.completedGeneration,
    desired.image,
    desired.racks.map((rack) => [
      rack.id,
      rack.size,
      rack.revision,
      rack.configHash,
      rack.podSpecHash,
    ]),
    desired.racks.map((rack) => rack.storage.deleteLocalStorageOnRestart ?? false),
    desired.spec.k8sNodeBlockList ?? [],
    desired.spec.operations?.map(({ id, kind, podList = [] }) => [id, kind, podList]) ?? [],
    [observed.replacePod, replaced && replaced.map((claim) => claim.uid).sort()],
  ]).slice(0, 16);
}

function advance(roster: Roster, step: Step, factorSource: ResolvedCluster): void {
  if (step.action === 'AddPod') step.pods.forEach(() => roster.addNext());
  else if (step.action === 'RemovePod') roster.remove(step.pods);
  else if (step.action === 'SetReplicationFactor') roster.setFactorsOf(factorSource);
  else if (step.action !== 'ExpandVolume') roster.renew(step.pods);
}

const STOPS: Record<Step['action'], boolean> = {
  AddPod: false,
  ExpandVolume: false,
  SetReplicationFactor: false,
  SetConfig: false,
  WarmRestart: true,
  PodRestart: true,
  NewVolume: true,
  RemovePod: true,
};

export function stopsPods(step: Step): boolean {
  return STOPS[step.action];
}

function risksOf(step: Step, roster: Roster, scope: Scope): Risk[] {
  if (!stopsPods(step)) return [];
  const { target, observed } = scope;
  return step.pods.flatMap((pod) => {
    const place = roster.find(pod);
    if (!place?.setup) return [];
    const before = place.setup;
    const now = observed.pods.find(({ name }) => name === pod);
    return Object.keys(before.config.namespaces).flatMap((namespace): Risk[] => {
      const holders = observed.pods.filter((each) => mayHold(each, namespace, observed));
      // A pod that is out gets no records before this step, so only what it has now counts.
      const empty = now && (isOut(now) || !step.gated) ? !holders.includes(now) : !holders.length;
      if (empty) return [];
      if (!desiredFactors(target).has(namespace)) return [dropped(namespace)];
      const how = howLost(step, pod, namespace, before, roster.rack(place.rack));
      if (!how || otherCopies(step, namespace, holders, roster, scope) > 0) return [];
      const message = `${how} destroys records of Aerospike namespace ${namespace} that have no other copy.`;
      return [{ namespace, message, remedy: remedyFor(namespace, roster) }];
    });
  });
}

/** How many copies of every record are sure to be on servers that this step leaves running. */
function otherCopies(
  step: Step,
  namespace: string,
  holders: ObservedPod[],
  roster: Roster,
  { target, observed }: Scope,
): number {
  const out = observed.pods.filter(isOut);
  if (out.some((pod) => step.pods.includes(pod.name))) {
    // The gate waits for no pod that is out, so together they may hold every copy. A factor raised
    // since they left has made no copy of what only they have.
    const configs = observed.pods.flatMap((pod) =>
      pod.joined && pod.contents ? [pod.contents.config] : [],
    );
    const whenTheyLeft = out
      .flatMap((pod) => claimsOf(observed, pod.name))
      .flatMap(({ holds, copies }) => (holds.includes(namespace) ? (copies ?? []) : []));
    const copies = Math.min(copiesOf(namespace, configs), ...whenTheyLeft);
    return copies - out.filter((pod) => pod.joined || holders.includes(pod)).length;
  }
  const present = roster.configsWithout(absentPods(observed.pods, target));
  return copiesOf(namespace, present) - step.pods.length;
}

function mayHold(pod: ObservedPod, namespace: string, observed: ObservedCluster): boolean {
  if (pod.server) return (pod.server.namespaces[namespace]?.objects ?? 0) > 0;
  if (claimsOf(observed, pod.name).some((claim) => claim.holds.includes(namespace))) return true;
  const config = pod.contents?.config.namespaces[namespace];
  if (!pod.joined || !pod.contents || !config) return false;
  if (pod.state !== 'down') return true;
  const { mounts } = pod.contents;
  return dataPaths(config).some((path) => {
    const source = mountFor(path, mounts)?.source;
    return source === 'emptyDir' || source === 'hostPath';
  });
}

/** How the step makes a pod lose its share of a namespace, if it does. */
function howLost(
  step: Step,
  pod: string,
  namespace: string,
  before: Setup,
  after?: Setup,
): string | undefined {
  if (step.action === 'RemovePod') return `Removing ${pod}`;
  const [from, to] = [before.config.namespaces[namespace], after?.config.namespaces[namespace]];
  if (!from || !to || !after) return `Taking the namespace off ${pod}`;
  const paths = dataPaths(from);
  if (paths.length === 0) return `Restarting ${pod}, which keeps its data only in memory,`;
  const mounts = paths.map((path) => mountFor(path, before.mounts));
  if (mounts.some((mount) => mount && step.volumes?.includes(mount.volume))) {
    return `Replacing the volume of ${pod}`;
  }
  const lasting = mounts.every((mount) => mount?.source === 'persistentVolume');
  if (!lasting && step.action !== 'WarmRestart') {
    return `Restarting ${pod}, whose data is on no persistent volume,`;
  }
  const kept = locations(to, after);
  const moved = locations(from, before).some((location) => !kept.includes(location));
  const cut = Number(to.storage.filesize ?? 0) < Number(from.storage.filesize ?? 0);
  if (moved || cut || from.engine !== to.engine) return `Changing the storage of ${pod}`;
  if (to.storage['cold-start-empty'] === true) return `Restarting ${pod} with cold-start-empty`;
  return undefined;
}

function locations(namespace: NamespaceConfig, { mounts }: Setup): string[] {
  return dataPaths(namespace).map((path) => {
    const mount = mountFor(path, mounts);
    return JSON.stringify([
      mount?.source,
      mount?.volume,
      mount?.subPath,
      path.slice(mount?.path.length),
    ]);
  });
}

function dropped(namespace: string): Risk {
  return {
    namespace,
    message: `Aerospike namespace ${namespace} is dropped, with all its records.`,
    remedy: 'Put the namespace back in the spec.',
  };
}

function remedyFor(namespace: string, roster: Roster): string {
  return copiesOf(namespace, roster.configs) > 1
    ? 'Bring the other pods that are down back first.'
    : 'Run at least two pods with a replication-factor of 2 or more, or undo the change.';
}
