import { both, noPartitions, union, without } from '../partition-set';
import type { Rebalance, Share } from '../rebalance';
import type { SimulatedServer } from '../server';
import type { Store } from '../store';
import type { Arguments } from './pairs';

type AddressKind = 'access' | 'alternate-access';

const UNSTABLE = 'ERROR:7:unstable cluster';

function advertised(server: SimulatedServer, kind: AddressKind) {
  const service = server.settings.net('service');
  const given = service.list(`${kind}-address`);
  const hosts = given.length || kind !== 'access' ? given : [server.machine.ip];
  return {
    hosts: hosts.map((host) => (host.includes(':') ? `[${host}]` : host)),
    port: service.number(`${kind}-port`) || server.port,
  };
}

export function endpoints(server: SimulatedServer, kind: AddressKind): string {
  const { hosts, port } = advertised(server, kind);
  return hosts.map((host) => `${host}:${port}`).join(',');
}

export function peers(
  server: SimulatedServer,
  kind: AddressKind,
  known: Iterable<SimulatedServer> = server.view?.members ?? [],
): string {
  const others = [...known].filter((peer) => peer !== server);
  const entries = others
    .sort((a, b) => a.id.localeCompare(b.id))
    .map((peer) => {
      const { hosts, port } = advertised(peer, kind);
      const suffix = port === server.port ? '' : `:${port}`;
      return `[${peer.id},,[${hosts.map((host) => host + suffix).join(',')}]]`;
    });
  return `${server.alumni.size ? server.generation : 0},${server.port},[${entries.join(',')}]`;
}

export function resetAlumni({ alumni, view }: SimulatedServer): string {
  for (const id of alumni.keys())
    if (!view?.members.some((peer) => peer.id === id)) alumni.delete(id);
  return 'ok';
}

export function clusterStable({ view, stores }: SimulatedServer, args: Arguments): string {
  if (!view || view.stalled) return UNSTABLE;
  const size = args.get('size');
  const namespace = args.get('namespace');
  if (size !== undefined && Number(size) !== view.members.length) {
    return 'ERROR:7:cluster not specified size';
  }
  if (namespace !== undefined && !stores.has(namespace)) {
    return 'ERROR:20:namespace not found on node';
  }
  return view.isMigrating && args.get('ignore-migrations') !== 'true' ? UNSTABLE : view.key;
}

export function placeOf(
  server: SimulatedServer,
  store: Store,
): { rebalance: Rebalance; share: Share } | undefined {
  const rebalance = server.view?.rebalances.get(store.settings.name);
  const share = rebalance?.shares.find((each) => each.store === store);
  return rebalance && share && { rebalance, share };
}

export function replicas(server: SimulatedServer): string {
  const maps = [...server.stores].map(([name, store]) => {
    const copies = placeOf(server, store)?.share.copies ?? [];
    const bitmaps = copies.map((copy) => Buffer.from(copy).toString('base64'));
    return `${name}:${[0, copies.length, ...bitmaps].join(',')}`;
  });
  return maps.join(';');
}

/** The partitions whose records a node has, by its part in them. */
export function holdings(store: Store, share: Share | undefined) {
  const [master = noPartitions(), ...proles] = share?.copies ?? [];
  return {
    master: both(store.copy.records, master),
    prole: both(store.copy.records, union(proles)),
    other: without(store.copy.records, share?.owned ?? noPartitions()),
  };
}

export function recluster(server: SimulatedServer): string {
  if (server.view?.members[0] !== server) return 'ignored-by-non-principal';
  server.cluster.reform(server.view);
  return 'ok';
}

export function tip(server: SimulatedServer, args: Arguments): string {
  const seed = `${args.get('host')}:${args.get('port')}`;
  if (!args.has('host') || !args.has('port') || server.seeds.has(seed)) return 'ERROR::unknown';
  server.seeds.add(seed);
  server.cluster.refresh();
  return 'ok';
}

export function clearTips({ seeds }: SimulatedServer, args: Arguments): string {
  const named = (args.get('host-port-list') ?? '').split(',').filter((seed) => seed.includes(':'));
  const cleared = named.filter((seed) => seeds.delete(seed)).length;
  const missing = named.length - cleared;
  return missing || !cleared ? `ERROR::${cleared} cleared, ${missing} not found` : 'ok';
}
