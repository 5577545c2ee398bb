import type { ObservedCluster } from '@/model/plan/observed';
import type { Decision } from '@/model/plan/decide';
import type { ResolvedCluster } from '@/model/resolve/types';
import type { Inventory } from './observe/inventory';
import type { Member } from './observe/observe';

/** A cluster as one pass found it. */
export interface Sight {
  desired: ResolvedCluster;
  inventory: Inventory;
  members: Member[];
  /** When the servers were asked, by `performance.now()`. */
  askedAt: number;
}

/** The same, with what follows from it. */
export interface Look extends Sight, Decision {
  observed: ObservedCluster;
}

const MAX_ANSWER_AGE_MS = 5000;

/** Whether the servers' answers, after a slow write say, are no longer from "just now". */
export function isOutdated({ askedAt }: Sight): boolean {
  return performance.now() - askedAt > MAX_ANSWER_AGE_MS;
}

export function memberNamed({ members }: Pick<Sight, 'members'>, name: string): Member | undefined {
  return members.find((member) => member.name === name);
}
