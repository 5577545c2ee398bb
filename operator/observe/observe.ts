import type { AerospikeCluster } from '@/model/api/cluster';
import type { ClusterStatus, PodInHand, Problem } from '@/model/api/status';
import type { Evidence } from '@/model/copies/track';
import { judge } from '@/model/plan/gate';
import { clusterAnnotations, podAnnotations } from '@/model/names';
import type { ObservedCluster, ObservedPod } from '@/model/plan/observed';
import { placementHash } from '@/model/resolve/pod-settings';
import { hasReplacementBegun } from '@/model/plan/replacement';
import { nodeIdPrefix } from '@/model/resolve/resolve';
import type { ResolvedCluster } from '@/model/resolve/types';
import { lacksValue } from '../children/pod-values';
import type { Observer } from '../context';
import { remainingPods } from '../operations';
import type { Pod } from '../store';
import { podNameOf, type Inventory, type Slot } from './inventory';
import {
  annotation,
  contentsOf,
  isStranded,
  keepsState,
  observeClaim,
  serverContainer,
  serverRun,
  templateOf,
  warmRestartToken,
} from './pod-facts';
import { podProblem } from './pod-problem';
import { awaitsTurn, observeContents } from './pod-version';
import { askAlumni, askServer } from './server-report';

export interface Member extends ObservedPod {
  object?: Pod;
  problem?: Problem;
  /** Its Kubernetes node takes no new pods, which is the only sign of a drain. */
  cordoned?: boolean;
}

const PORT_CLOSED = 'the port is closed';
const WAITS_FOR_A_PLACE: Problem['kind'][] = ['Unschedulable', 'VolumeStranded', 'UnboundVolume'];
const KEEPS_FAILING: Problem['kind'][] = ['ImagePull', 'Crash', 'OutOfMemory'];

/** Looks at every pod, and asks every server that runs. Answers are never kept between looks. */
export async function observeMembers(
  observer: Observer,
  desired: ResolvedCluster,
  inventory: Inventory,
  status: ClusterStatus,
): Promise<Member[]> {
  const anyJoined = Object.values(status.pods ?? {}).some((pod) => pod.joined);
  const members = await Promise.all(
    inventory.slots.map(async ({ pod, ...place }): Promise<Member> => {
      const state = stateOf({ pod, ...place }, inventory, desired);
      const contents = pod && observeContents(pod, desired, status, place.rack);
      const { server, silence } = await ask(observer, desired, { pod, ...place }, state);
      const hostLost = !server && inventory.onLostNodes.includes(place.name);
      const claims = inventory.claims.filter((claim) => podNameOf(claim) === place.name);
      const entry = status.podsInHand?.find((each) => each.pod === place.name);
      const problem = podProblem({ name: place.name, pod, claims, hostLost, silence, entry });
      const unscheduled = state === 'down' && isOneOf(problem, WAITS_FOR_A_PLACE);
      const configUnknown =
        entry?.uid === pod?.metadata.uid && (entry?.token ?? 0) > warmRestartToken(pod);
      // Until a warm restart is proven, the server that answers may be the old one.
      const unproven = entry?.uid === pod?.metadata.uid && !entry?.proof ? entry?.token : undefined;
      return {
        uid: pod?.metadata.uid,
        run: pod && serverRun(pod, unproven && unproven - 1),
        hung: problem?.kind === 'Silent' && silence !== PORT_CLOSED && unproven === undefined,
        ...{ ...place, state, server, hostLost, problem, unscheduled, object: pod },
        contents: contents && { ...contents, configUnknown },
        template: server ? undefined : templateOf(inventory.statefulSets.get(place.rack)),
        keepsState: pod && keepsState(pod),
        host: pod?.spec?.nodeName,
        cordoned: observer.store.nodes.get({ name: pod?.spec?.nodeName ?? '' })?.spec
          ?.unschedulable,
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
  return withUnseenJoins(observer, desired, members);
}

/** A pod that joined and crashed between two observations has records that were moved to it. */
async function withUnseenJoins(
  { info }: Observer,
  { namespace, name }: ResolvedCluster,
  members: Member[],
): Promise<Member[]> {
  const hasCrashed = ({ joined, server, object }: Member) =>
    !joined &&
    !server &&
    Boolean(
      serverContainer(object)?.lastState?.terminated ?? serverContainer(object)?.state?.terminated,
    );
  if (!members.some(hasCrashed)) return members;
  const lists = await Promise.all(
    members.flatMap(({ object, contents, server }) =>
      object && contents && server ? askAlumni(info, object, contents) : [],
    ),
  );
  return members.map((member) => {
    const nodeId = `${nodeIdPrefix(namespace, name, member.rack)}${member.ordinal}`;
    const joined = hasCrashed(member) && lists.flat().includes(nodeId);
    return joined ? { ...member, joined, joinedUnseen: true } : member;
  });
}

/** What the account of copies is kept from. */
export function evidenceOf(status: ClusterStatus, inventory: Inventory, pods: Member[]): Evidence {
  const entries = status.podsInHand ?? [];
  const sent = entries.filter((entry) => entry.sent);
  return {
    // A pod may have been let go of since it was observed.
    pods: pods.map((pod) => ({ ...pod, inHand: sent.some((entry) => entry.pod === pod.name) })),
    claims: inventory.claims.map(observeClaim),
    copies: status.copies ?? {},
    removing: sent.flatMap(({ action, pod }) => (action === 'RemovePod' ? [pod] : [])),
    accepted: entries.flatMap(({ pod, accepted = [] }) =>
      accepted.map((loss) => ({ ...loss, pod })),
    ),
    completedGeneration: status.completedGeneration ?? 0,
  };
}

/** A replacement that was asked of a pod in trouble lapses once that pod is back in the cluster. */
export function hasRecovered({ replacement }: ClusterStatus, pods: Member[]): boolean {
  const answering = pods.filter(({ server }) => server);
  return (
    replacement?.wasServing === false &&
    answering.some(({ name }) => name === replacement.pod) &&
    answering.length > Math.min(1, pods.length - 1) &&
    judge(answering).stable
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
  const beingReplaced = hasReplacementBegun({ podsInHand: inHand }, replacePod ?? '');
  const operation = status.operationStatus;
  const hasLapsed = status.replacement?.pod === replacePod && hasRecovered(status, pods);
  return {
    ...evidenceOf(status, inventory, pods),
    operation:
      operation?.phase === 'InProgress'
        ? { id: operation.id, kind: operation.kind, remaining: remainingPods(cluster, status) }
        : undefined,
    replacePod:
      !beingReplaced && !hasLapsed && pods.some(({ name }) => name === replacePod)
        ? replacePod
        : undefined,
    consent: annotations[clusterAnnotations.acceptDataLoss],
    spentConsents: status.consent?.spent ?? [],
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
    return { silence: code === 'ECONNREFUSED' ? PORT_CLOSED : message };
  }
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
