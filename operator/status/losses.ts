import type { ClusterStatus, Problem } from '@/model/api/status';
import { gravestLoss, lossProblem } from '@/model/copies/losses';
import { clusterAnnotations, names } from '@/model/names';
import type { ObservedCluster } from '@/model/plan/observed';
import type { Pass } from '../pass-state';
import type { Judgement } from './conditions';

/** An id is never used again, so the annotation can stay where it is. */
export function dropAcknowledged(pass: Pass): void {
  const { status, cluster } = pass;
  const id = cluster.metadata.annotations?.[clusterAnnotations.acknowledgeLoss];
  const count = (status.losses ?? []).findIndex((loss) => loss.id === id) + 1;
  if (count === 0) return;
  const left = status.losses?.slice(count);
  status.losses = left?.length ? left : undefined;
  pass.announce({ reason: 'LossAcknowledged', message: `The loss ${id} was acknowledged` });
}

export function lossCondition(status: ClusterStatus): Judgement {
  const loss = gravestLoss(status);
  const problem = lossProblem(status);
  return loss && problem
    ? { type: 'DataLoss', status: 'True', reason: `Records${loss.kind}`, message: problem.message }
    : {
        type: 'DataLoss',
        status: 'False',
        reason: 'NoneSeen',
        message: 'Nothing awaits acknowledgement.',
      };
}

/** A claim that someone has deleted lasts only as long as its pod. */
export function deletedVolumeProblem({ pods, claims }: ObservedCluster): Problem | undefined {
  const deleted = claims.filter(
    (claim) =>
      claim.deleting &&
      claim.state !== 'new' &&
      pods.some(({ name, inHand }) => name === claim.pod && !inHand),
  );
  const [first] = deleted;
  if (!first) return undefined;
  const list = deleted.map(({ volume, pod }) => names.claim(volume, pod)).sort();
  const [subject, rest] =
    list.length > 1
      ? ['claims', 'were deleted, and go when their pods stop']
      : ['claim', 'was deleted, and goes when its pod stops'];
  return {
    kind: 'VolumeDeleted',
    pod: first.pod,
    message: `The ${subject} ${list.join(', ')} ${rest}`,
  };
}
