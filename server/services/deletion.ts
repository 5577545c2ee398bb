import { field } from '@/clients/aerospike/info-replies';
import { dataPaths, mountFor } from '@/model/config/storage-paths';
import { digest } from '@/model/json';
import type { Deletion } from '@/model/rest/actions';
import { goesWithCluster } from '@/operator/upkeep/claims';
import { contentsOf, observeClaim } from '@/operator/observe/pod-facts';
import type { Claim, Cluster, Pod } from '@/operator/store';
import { clusters, readExisting } from './collections';
import { intentOf } from './intent';
import { requireConsent } from './planning';
import { claimView } from './pod-views';
import {
  namespaceCommand,
  namespaceCommands,
  pollServers,
  type Fleet,
  type ServerPoll,
} from './server-poll';
import { deleteObject, type WriteCall } from './writes';

export async function deleteCluster(call: WriteCall): Promise<Deletion> {
  const current = await readExisting(clusters, call);
  const deletion = await previewDeletion(call.services, current);
  const isUnderWay = current.metadata.deletionTimestamp !== undefined;
  if (deletion.dataLoss && !isUnderWay) requireConsent(call, deletion.dataLoss);
  await deleteObject(clusters, call, current);
  return deletion;
}

export async function previewDeletion(fleet: Fleet, cluster: Cluster): Promise<Deletion> {
  const { store } = fleet;
  const intent = intentOf(store, cluster);
  const claims = store
    .claimsOf(cluster)
    .sort((a, b) => a.metadata.name.localeCompare(b.metadata.name));
  const doomed = claims.filter((claim) => goesWithCluster(claim, intent, cluster));
  const poll = await pollServers(fleet, cluster, namespaceCommands);

  const places = [...store.podsOf(cluster).flatMap(placesInPod), ...doomed.flatMap(placesOnClaim)];
  const occupied = places.filter((place) => mayHaveRecords(place, cluster, poll));
  const risks = [
    ...new Map(occupied.map((place) => [place.namespace, riskOf(place)])).values(),
  ].sort((a, b) => a.namespace.localeCompare(b.namespace));
  const id = digest([cluster.metadata.uid, risks]).slice(0, 16);
  return {
    volumes: claims.map((claim) => ({
      ...claimView(claim),
      fate: doomed.includes(claim) ? 'deleted' : 'kept',
    })),
    dataLoss: risks.length > 0 ? { id, accepted: false, risks } : null,
  };
}

/** A pod's share of an Aerospike namespace, kept somewhere that goes with the cluster. */
interface Place {
  pod: string;
  namespace: string;
  on: 'memory' | 'pod' | 'claim';
}

function placesInPod(pod: Pod): Place[] {
  const { config, mounts = [] } = contentsOf(pod) ?? {};
  return Object.entries(config?.namespaces ?? {}).flatMap(([namespace, settings]): Place[] => {
    const sources = dataPaths(settings).map((path) => mountFor(path, mounts)?.source);
    const lasting = sources.every((each) => each === 'persistentVolume' || each === 'hostPath');
    if (sources.length > 0 && lasting) return [];
    return [{ pod: pod.metadata.name, namespace, on: sources.length > 0 ? 'pod' : 'memory' }];
  });
}

function placesOnClaim(claim: Claim): Place[] {
  const { pod, holds } = observeClaim(claim);
  return holds.map((namespace) => ({ pod, namespace, on: 'claim' }));
}

/** Only a server's own word makes a namespace known to be empty. */
function mayHaveRecords(
  { pod, namespace, on }: Place,
  cluster: Cluster,
  poll: ServerPoll,
): boolean {
  const answer = poll.answers.find((each) => each.pod.metadata.name === pod);
  const statistics = answer?.replies.get(namespaceCommand(namespace));
  if (statistics !== undefined) return field(statistics, 'objects') !== '0';
  return on === 'claim' || (cluster.status?.pods?.[pod]?.joined ?? false);
}

function riskOf({ namespace, on }: Place) {
  const [where, remedy] = (
    {
      memory: ['only in memory', 'Back it up first.'],
      pod: ['on no persistent volume', 'Back it up first.'],
      claim: [
        'on volumes that go with the cluster',
        'Back it up, or set cascadeDelete to false first.',
      ],
    } as const
  )[on];
  const message = `Deleting the cluster destroys the records of Aerospike namespace ${namespace}, which are ${where}.`;
  return { namespace, kind: 'Lost' as const, message, remedy };
}
