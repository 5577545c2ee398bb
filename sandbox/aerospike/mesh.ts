import type { SimulatedServer } from './server';

const MAX_COMMUNITY_NODES = 8;

function canHear(a: SimulatedServer, b: SimulatedServer): boolean {
  if (a.conditions.isolated || b.conditions.isolated) return false;
  if (a.clusterName !== b.clusterName || a.id === b.id) return false;
  const wereTogether = a.view !== undefined && a.view === b.view;
  return wereTogether || a.seedsInclude(b) || b.seedsInclude(a);
}

/** Servers that reach each other, through a seed or a peer, each group with its principal first. */
export function heartbeatGroups(servers: SimulatedServer[]): SimulatedServer[][] {
  const unplaced = new Set(servers);
  const groups: SimulatedServer[][] = [];
  for (const first of unplaced) {
    const group = [first];
    unplaced.delete(first);
    for (const member of group) {
      for (const other of unplaced) {
        if (canHear(member, other) && unplaced.delete(other)) group.push(other);
      }
    }
    groups.push(group.sort((a, b) => b.id.padStart(16, '0').localeCompare(a.id.padStart(16, '0'))));
  }
  return groups;
}

/** Those of a group that form its cluster. Measured: nine Community nodes give a cluster of seven. */
export function admitted(group: SimulatedServer[]): SimulatedServer[] {
  const isCapped = group.some(({ machine }) => !machine.build.enterprise);
  if (isCapped && group.length > MAX_COMMUNITY_NODES)
    return group.slice(0, MAX_COMMUNITY_NODES - 1);
  const needed = Math.max(
    ...group.map(({ settings }) => settings.service.number('min-cluster-size')),
  );
  return group.length < needed ? [] : group;
}

export function disagreeOnCopies(members: SimulatedServer[]): boolean {
  const namespaces = members.flatMap(({ settings }) => settings.namespaces);
  const factors = new Map(
    namespaces.map(({ name, own }) => [name, own.text('replication-factor')]),
  );
  return namespaces.some(({ name, own }) => factors.get(name) !== own.text('replication-factor'));
}
