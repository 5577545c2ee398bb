import { field } from '@/clients/aerospike/info-replies';
import { dataPaths, mountFor } from '@/model/config/storage-paths';
import { digest } from '@/model/json';
import { claimAnnotations, names, parsePodName } from '@/model/names';
import type { ResolvedCluster } from '@/model/resolve/types';
import type { Deletion } from '@/model/rest/actions';
import { contentsOf } from './running-config';
import type { Claim, Cluster, Pod } from '@/operator/store';
import { clusters, readExisting } from './collections';
import { desiredOf } from './desired';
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
  const desired = desiredOf(store, cluster);
  const claims = store
    .claimsOf(cluster)
    .sort((a, b) => a.metadata.name.localeCompare(b.metadata.name));
  const doomed = claims.filter((claim) => goesWithCluster(claim, desired));
  const poll = await pollServers(fleet, cluster, namespaceCommands);

  const places = [
    ...store.podsOf(cluster).flatMap((pod) => doomedInPod(pod, doomed)),
    ...doomed.flatMap(doomedOnClaim),
  ];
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

function goesWithCluster(claim: Claim, desired: ResolvedCluster | undefined): boolean {
  const { pod, volume } = claimView(claim);
  const rack = desired?.racks.find(({ id }) => id === parsePodName(desired.name, pod)?.rack);
  const inSpec = rack?.storage.volumes.find(({ name }) => name === volume);
  return (
    inSpec?.cascadeDelete ?? claim.metadata.annotations?.[claimAnnotations.cascadeDelete] === 'true'
  );
}

function doomedInPod(pod: Pod, doomed: Claim[]): Place[] {
  const { name } = pod.metadata;
  const contents = contentsOf(pod);
  return Object.entries(contents?.config.namespaces ?? {}).flatMap(
    ([namespace, config]): Place[] => {
      const mounts = dataPaths(config).map((path) => mountFor(path, contents?.mounts ?? []));
      if (mounts.length === 0) return [{ pod: name, namespace, on: 'memory' }];
      return mounts.flatMap((mount): Place[] => {
        if (mount?.source === 'hostPath') return [];
        if (mount?.source !== 'persistentVolume') return [{ pod: name, namespace, on: 'pod' }];
        const isDoomed = doomed.some(
          ({ metadata }) => metadata.name === names.claim(mount.volume, name),
        );
        return isDoomed ? [{ pod: name, namespace, on: 'claim' }] : [];
      });
    },
  );
}

function doomedOnClaim(claim: Claim): Place[] {
  const holds = claim.metadata.annotations?.[claimAnnotations.holds]?.split(',') ?? [];
  return holds
    .filter(Boolean)
    .map((namespace) => ({ pod: claimView(claim).pod, namespace, on: 'claim' }));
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
  return { namespace, message, remedy };
}
