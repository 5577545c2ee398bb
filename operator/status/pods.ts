import { podStatusSchema, type PodStatus, type Problem } from '@/model/api/status';
import { stopWritesProblem } from '@/model/health/fullness';
import { podAnnotations, READINESS_GATE } from '@/model/names';
import { claimsOf, type VolumeState } from '@/model/plan/observed';
import { now } from '../clock';
import type { Look } from '../look';
import type { Member } from '../observe/observe';
import { annotation, isTrue, servicePort } from '../observe/pod-facts';
import type { Pass } from '../pass-state';
import { valuesOf } from '../upkeep/pod-values';
import { hasReadinessGate } from '../upkeep/readiness-gate';

export function podStatus(
  pass: Pass,
  { desired, observed, members }: Look,
  member: Member,
): PodStatus {
  const { name, object: pod, contents, server, state } = member;
  const previous = pass.status.pods?.[name];
  const values = pod && valuesOf(pass, desired, pod);
  const ready = state === 'running' && isTrue(pod, 'Ready');
  const volumesIn = (wanted: VolumeState) => {
    const volumes = claimsOf(observed, name).filter((claim) => claim.state === wanted);
    return volumes.length > 0 ? volumes.map((claim) => claim.volume).sort() : undefined;
  };
  const liveChange = annotation(pod, podAnnotations.dynamicConfigStatus);
  return {
    podIP: pod?.status?.podIP,
    hostIP: pod?.status?.hostIP,
    image: contents?.image,
    podPort: contents && servicePort(contents),
    servicePort: values?.servicePort,
    rack: values?.rack ?? member.rack,
    initializedVolumes: volumesIn('initialized'),
    dirtyVolumes: volumesIn('dirty'),
    isRunningAndReady: ready,
    configHash: contents?.configHash,
    podSpecHash: contents?.podSpecHash,
    dynamicConfigStatus: podStatusSchema.shape.dynamicConfigStatus
      .catch(undefined)
      .parse(liveChange),
    nodeID: server?.nodeID,
    clusterName: server?.clusterName,
    accessEndpoints: server?.accessEndpoints,
    readinessGateSatisfied: hasReadinessGate(pod) ? isTrue(pod, READINESS_GATE) : undefined,
    lastRestartReason: previous?.lastRestartReason,
    lastRestartTime: previous?.lastRestartTime,
    lastRestartProof: previous?.lastRestartProof,
    unstableSince: ready ? undefined : (previous?.unstableSince ?? now()),
    joined: member.joined,
    problem: member.problem ?? cutOff(member, members) ?? stoppedWrites(member),
  };
}

/** Of two equal halves, both are cut off. */
function cutOff({ name: pod, server, joined }: Member, members: Member[]): Problem | undefined {
  const answering = members.filter((each) => each.server && each.joined).length;
  if (!joined || !server?.clusterSize || server.clusterSize > answering / 2) return undefined;
  const message = `${pod} sees a cluster of ${server.clusterSize}, not ${answering}`;
  return { kind: 'SplitCluster', pod, message };
}

function stoppedWrites({ name, server }: Member): Problem | undefined {
  const [namespace] =
    Object.entries(server?.namespaces ?? {}).find(([, each]) => each.stopWrites) ?? [];
  return namespace === undefined ? undefined : stopWritesProblem(namespace, [name]);
}
