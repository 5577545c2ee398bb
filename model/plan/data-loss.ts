import type { DataLoss } from '../api/status';
import { dataPaths, mountFor } from '../config/storage-paths';
import type { ResolvedCluster } from '../resolve/types';
import { overfullNamespaces } from './capacity';
import { consentId } from './consent';
import { findsRecords, footprintOf, type Setup } from './footprint';
import { absentPods, isOut } from './gate';
import { copiesBeyond, lastSetup, mayHold } from './holders';
import { claimsOf, type ObservedCluster } from './observed';
import { assessStepOutage } from './outage';
import { copiesOf, desiredFactors } from './replication';
import { dropped, lastCopyLost, type Risk } from './risks';
import { Roster } from './roster';
import { keptClaimRisks, largerShares, returningRisks, takesTemplate } from './stored-records';
import type { Step } from './types';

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
): { steps: Step[]; dataLoss: DataLoss | null; outageWarnings: string[] } {
  const { desired, target, observed } = scope;
  const returning = observed.pods.filter(takesTemplate).map(({ name }) => name);
  const outageWarnings: string[] = [];
  if (steps.length + returning.length === 0) return { steps, dataLoss: null, outageWarnings };
  const roster = new Roster(target, observed.pods);
  const withoutStep = returningRisks(roster, target, observed);
  const all: Risk[] = [];
  const marked = steps.map((step, index) => {
    const last = index === steps.length - 1;
    const found = risksOf(step, roster, scope);
    const outage = stopsPods(step) && assessStepOutage(step, steps, { roster, target, observed });
    advance(roster, step, last ? desired : target);
    if (step.action === 'AddPod') {
      found.push(...newcomerRisks(step, roster, observed), ...largerShares(desired, observed));
    }
    const shrinks =
      step.action === 'RemovePod' && !steps.slice(index).some(({ action }) => action === 'AddPod');
    if (last || shrinks) found.push(...overfullNamespaces(roster, observed));
    if (outage) found.push(...outage.risks);
    if (outage && !shrinks) outageWarnings.push(...outage.warnings);
    all.push(...found);
    const destroys = [...new Set(found.map((risk) => risk.namespace))];
    return destroys.length > 0 ? { ...step, destroys } : step;
  });
  if (returning.length > 0) {
    roster.renew(returning);
    all.push(...withoutStep, ...overfullNamespaces(roster, observed));
  }
  const namespaces = [...new Set(all.map((risk) => risk.namespace))];
  if (namespaces.length === 0) return { steps, dataLoss: null, outageWarnings };
  const risks = namespaces.flatMap((name) => all.find((risk) => risk.namespace === name) ?? []);
  const id = consentId(desired, observed, namespaces);
  const accepted = observed.consent === id || observed.consent === ALWAYS_ACCEPT;
  return { steps: marked, dataLoss: { id, accepted, risks }, outageWarnings };
}

/** Whether losing any one pod as it is now, to an eviction say, would destroy records. */
export function evictionLosesData(target: ResolvedCluster, observed: ObservedCluster): boolean {
  const roster = new Roster(target, observed.pods);
  return observed.pods.some(({ name }) => {
    const step: Step = { action: 'PodRestart', pods: [name], reason: '', gated: true };
    return risksOf(step, roster, { desired: target, target, observed }).length > 0;
  });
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

function newcomerRisks(step: Step, roster: Roster, observed: ObservedCluster): Risk[] {
  return step.pods.flatMap((pod) => {
    const setup = roster.find(pod)?.setup;
    return setup ? keptClaimRisks(pod, setup, observed) : [];
  });
}

function risksOf(step: Step, roster: Roster, scope: Scope): Risk[] {
  if (!stopsPods(step)) return [];
  const { target, observed } = scope;
  return step.pods.flatMap((pod) => {
    const place = roster.find(pod);
    if (!place) return [];
    const now = observed.pods.find(({ name }) => name === pod);
    const before = place.setup;
    const namespaces = before
      ? Object.keys(before.config.namespaces)
      : [
          ...claimsOf(observed, pod).flatMap((claim) => claim.holds),
          ...Object.keys((now && lastSetup(now, observed))?.config.namespaces ?? {}),
        ];
    return namespaces.flatMap((namespace): Risk[] => {
      const holders = observed.pods.filter((each) => mayHold(each, namespace, observed));
      // A pod that is out gets no records before this step, so only what it has now counts.
      const empty = now && (isOut(now) || !step.gated) ? !holders.includes(now) : !holders.length;
      if (empty) return [];
      if (!desiredFactors(target).has(namespace)) return [dropped(namespace)];
      const how = howLost(step, pod, namespace, before, roster.rack(place.rack));
      if (!how || otherCopies(step, namespace, roster, scope) > 0) return [];
      return [lastCopyLost(namespace, how, roster.configs)];
    });
  });
}

/** How many copies of every record are sure to be on servers that this step leaves running. */
function otherCopies(
  step: Step,
  namespace: string,
  roster: Roster,
  { target, observed }: Scope,
): number {
  const out = observed.pods.filter(isOut);
  // The gate waits for no pod that is out, so together they may hold every copy.
  if (out.some((pod) => step.pods.includes(pod.name)))
    return copiesBeyond(out, namespace, observed);
  const present = roster.configsWithout(absentPods(observed.pods, target));
  return copiesOf(namespace, present) - step.pods.length;
}

/** How the step makes a pod lose its share of a namespace, if it does. */
function howLost(
  step: Step,
  pod: string,
  namespace: string,
  before?: Setup,
  after?: Setup,
): string | undefined {
  if (step.action === 'RemovePod') return `Removing ${pod}`;
  const [from, to] = [footprintOf(namespace, before), footprintOf(namespace, after)];
  const config = before?.config.namespaces[namespace];
  if (!from || !to || !config) return `Taking the namespace off ${pod}`;
  const paths = dataPaths(config);
  if (paths.length === 0) return `Restarting ${pod}, which keeps its data only in memory,`;
  const mounts = paths.map((path) => mountFor(path, before.mounts));
  if (mounts.some((mount) => mount && step.volumes?.includes(mount.volume))) {
    return `Replacing the volume of ${pod}`;
  }
  const lasting = mounts.every((mount) => mount?.source === 'persistentVolume');
  if (!lasting && step.action !== 'WarmRestart') {
    return `Restarting ${pod}, whose data is on no persistent volume,`;
  }
  if (!findsRecords(from, to)) return `Changing the storage of ${pod}`;
  if (to.startsEmpty) return `Restarting ${pod} with cold-start-empty`;
  return undefined;
}
