import type { AerospikeCluster } from '@/model/api/cluster';
import type { ClusterStatus, PodInHand, Problem } from '@/model/api/status';
import { clusterAnnotations, podAnnotations } from '@/model/names';
import type { ObservedCluster, ObservedPod } from '@/model/plan/observed';
import { placementHash } from '@/model/resolve/pod-settings';
import { nodeIdPrefix } from '@/model/resolve/resolve';
import type { ResolvedCluster } from '@/model/resolve/types';
import { lacksValue } from '../children/pod-values';
import type { Observer } from '../context';
import { remainingPods } from '../operations';
import type { ClusterStore, Pod } from '../store';
import { podNameOf, type Inventory, type Slot } from './inventory';
import {
  annotation,
  contentsOf,
  isStranded,
  observeClaim,
  serverContainer,
  templateOf,
  warmRestartToken,
} from './pod-facts';
import { podProblem } from './pod-problem';
import { awaitsTurn } from './pod-version';
import { askServer } from './server-report';

export interface Member extends ObservedPod {
  object?: Pod;
  problem?: Problem;
}

const WAITS_FOR_A_PLACE: Problem['kind'][] = ['Unschedulable', 'UnboundVolume'];
const KEEPS_FAILING: Problem['kind'][] = ['ImagePull', 'Crash', 'OutOfMemory'];

/** Looks at every pod, and asks every server that runs. Answers are never kept between looks. */
export function observeMembers(
  observer: Observer,
  desired: ResolvedCluster,
  inventory: Inventory,
  status: ClusterStatus,
): Promise<Member[]> {
  const anyJoined = Object.values(status.pods ?? {}).some((pod) => pod.joined);
  return Promise.all(
    inventory.slots.map(async ({ pod, ...place }): Promise<Member> => {
      const state = stateOf({ pod, ...place }, inventory, desired);
      const contents = pod && contentsOf(pod);
      const { server, silence } = await ask(observer, desired, { pod, ...place }, state);
      const hostLost = !server && isHostLost(observer.store, pod);
      const claims = inventory.claims.filter((claim) => podNameOf(claim) === place.name);
      const problem = podProblem({ name: place.name, pod, claims, hostLost, silence });
      const entry = status.podsInHand?.find((each) => each.pod === place.name);
      const unscheduled = state === 'down' && isOneOf(problem, WAITS_FOR_A_PLACE);
      const configUnknown =
        entry?.uid === pod?.metadata.uid && (entry?.token ?? 0) > warmRestartToken(pod);
      return {
        ...{ ...place, state, server, hostLost, problem, unscheduled, object: pod },
        contents: contents && { ...contents, configUnknown },
        template: server ? undefined : templateOf(inventory.statefulSets.get(place.rack)),
        host: pod?.spec?.nodeName,
        inHand: entry?.sent === true,
        joined:
          status.pods?.[place.name]?.joined === true ||
          (server?.clusterSize ?? 0) > (anyJoined ? 1 : 0),
        abandoned: state === 'down' && !pod,
        awaitsTurn: !entry && awaitsTurn(desired, pod, problem),
        ignorable: state === 'down' && isIgnorable(problem, entry),
        placementOutdated: unscheduled && isPlacementOutdated(observer, desired, place.rack, pod),
      };
    }),
  );
}

/** The planner's whole view. */
export function describeCluster(
  cluster: AerospikeCluster,
  status: ClusterStatus,
  inventory: Inventory,
  pods: Member[],
): ObservedCluster {
  const { annotations = {} } = cluster.metadata;
  const inHand = (status.podsInHand ?? []).filter((entry) => entry.sent);
  const replacePod = annotations[clusterAnnotations.replacePod];
  const beingReplaced = inHand.some(
    ({ pod, action, proof }) => pod === replacePod && action === 'NewVolume' && !proof,
  );
  const operation = status.operationStatus;
  return {
    pods,
    claims: inventory.claims.map(observeClaim),
    removalInHand: inHand.some(({ action }) => action === 'RemovePod'),
    operation:
      operation?.phase === 'InProgress'
        ? { id: operation.id, kind: operation.kind, remaining: remainingPods(cluster, status) }
        : undefined,
    replacePod:
      !beingReplaced && pods.some(({ name }) => name === replacePod) ? replacePod : undefined,
    consent: annotations[clusterAnnotations.acceptDataLoss],
    completedGeneration: status.completedGeneration ?? 0,
  };
}

/** A pod that Gantry's own restart broke shows a bad change, which must not spread. */
function isIgnorable(problem: Problem | undefined, entry: PodInHand | undefined): boolean {
  if (isOneOf(problem, KEEPS_FAILING)) return !entry?.gated;
  const newSpec = entry?.gated && entry.restartReason === 'PodSpecChanged';
  return isOneOf(problem, WAITS_FOR_A_PLACE) && !newSpec;
}

function isOneOf(problem: Problem | undefined, kinds: Problem['kind'][]): boolean {
  return problem !== undefined && kinds.includes(problem.kind);
}

function stateOf({ pod, rack }: Slot, inventory: Inventory, desired: ResolvedCluster) {
  const statefulSet = inventory.statefulSets.get(rack);
  if (!pod) {
    const comesBack = statefulSet ?? desired.racks.some(({ id }) => id === rack);
    return comesBack ? 'missing' : 'down';
  }
  if (pod.metadata.deletionTimestamp || isStranded(pod, statefulSet)) return 'stopping';
  const container = serverContainer(pod);
  return container?.state?.running && (container.ready || !lacksValue(pod)) ? 'running' : 'down';
}

async function ask(
  { info }: Observer,
  { namespace, name }: ResolvedCluster,
  { pod, rack, ordinal }: Slot,
  state: ObservedPod['state'],
): Promise<Pick<ObservedPod, 'server'> & { silence?: string }> {
  if (!pod || state !== 'running') return {};
  const contents = contentsOf(pod);
  if (!contents) return { silence: `its annotation ${podAnnotations.config} is damaged` };
  try {
    const expectedId = `${nodeIdPrefix(namespace, name, rack)}${ordinal}`;
    return { server: await askServer(info, pod, contents, expectedId) };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return { silence: code === 'ECONNREFUSED' ? 'the port is closed' : message };
  }
}

export function isHostLost(store: ClusterStore, pod: Pod | undefined): boolean {
  const name = pod?.spec?.nodeName;
  if (!name) return false;
  const conditions = store.nodes.get({ name })?.status?.conditions ?? [];
  return !conditions.some(({ type, status }) => type === 'Ready' && status === 'True');
}

function isPlacementOutdated(
  { settings }: Observer,
  desired: ResolvedCluster,
  rackId: number,
  pod: Pod | undefined,
): boolean {
  const rack = desired.racks.find(({ id }) => id === rackId);
  const wanted = rack && placementHash(desired, rack, settings.defaultZoneSpread);
  return wanted !== undefined && wanted !== annotation(pod, podAnnotations.placementHash);
}
