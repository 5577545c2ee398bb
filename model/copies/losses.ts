import type { Loss } from '../api/copies';
import type { ClusterStatus, Problem } from '../api/status';
import { clusterAnnotations } from '../names';

export function gravestLoss({ losses = [] }: ClusterStatus): Loss | undefined {
  return losses.find(({ kind }) => kind === 'Lost') ?? losses[0];
}

/** What Gantry could not prevent, and nobody has acknowledged. */
export function lossProblem(status: ClusterStatus): Problem | undefined {
  const { losses = [] } = status;
  const loss = gravestLoss(status);
  if (!loss) return undefined;
  const more = losses.length > 1 ? ` status.losses has ${losses.length - 1} more.` : '';
  const how = `To acknowledge, set the annotation ${clusterAnnotations.acknowledgeLoss} to ${losses.at(-1)?.id}.`;
  return { kind: 'DataLoss', message: `${loss.message}${more} ${how}` };
}
