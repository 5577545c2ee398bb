import type { ObservedCluster } from '@/model/plan/observed';
import type { Plan } from '@/model/plan/plan';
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
export interface Look extends Sight {
  observed: ObservedCluster;
  plan: Plan;
}

export function memberNamed({ members }: Pick<Sight, 'members'>, name: string): Member | undefined {
  return members.find((member) => member.name === name);
}
