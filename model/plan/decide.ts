import type { ClusterSpec } from '../api/cluster';
import type { DataLoss, Problem } from '../api/status';
import { decideStarts, type Start } from '../copies/starts';
import { clusterAnnotations } from '../names';
import type { ResolvedCluster } from '../resolve/types';
import { decideBudget, type Drains } from './disruption-budget';
import type { ObservedCluster } from './observed';
import { plan, type Plan } from './plan';

export type Mode = { is: 'active' | 'paused' } | { is: 'invalid' | 'held'; problem: Problem };

export interface Decision extends Drains {
  /** Steps are taken only while it is `active`. Everything else here holds in every mode. */
  mode: Mode;
  plan: Plan;
  /** For the servers that wait to be told whether to load their files. */
  starts: Start[];
}

export interface Standing {
  /** Why the stored spec cannot be acted on. */
  refusal?: Problem;
  paused?: boolean;
  /** The last spec that was carried out in full. */
  appliedSpec?: ClusterSpec;
}

/** Everything that a reconcile decides, from what it observed. */
export function decide(
  desired: ResolvedCluster,
  observed: ObservedCluster,
  standing: Standing = {},
): Decision {
  const planned = plan(desired, observed);
  const mode = modeOf(planned, standing);
  const isActive = mode.is === 'active';
  // An edit that is held or paused must not take the protection away.
  const settings = isActive ? desired.spec : (standing.appliedSpec ?? desired.spec);
  return {
    mode,
    plan: planned,
    ...decideBudget(desired, observed, isActive ? planned.steps : [], settings),
    starts: decideStarts(desired, observed),
  };
}

function modeOf({ dataLoss }: Plan, { refusal, paused }: Standing): Mode {
  if (refusal) return { is: 'invalid', problem: refusal };
  if (paused) return { is: 'paused' };
  if (dataLoss?.accepted === false) return { is: 'held', problem: consentProblem(dataLoss) };
  return { is: 'active' };
}

function consentProblem({ id, risks }: DataLoss): Problem {
  const losses = risks.map(({ message, remedy }) => `${message} ${remedy}`).join(' ');
  const consent = `To accept the loss, set the annotation ${clusterAnnotations.acceptDataLoss} to ${id}.`;
  return { kind: 'HeldForConsent', message: `Held for consent. ${losses} ${consent}` };
}
