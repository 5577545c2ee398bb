'use client';

import { useCluster } from '@/components/cluster/cluster-context';
import { kubectlPatch, type RestCall } from '@/components/review/commands';
import { previewWarnings, usePreview } from '@/components/review/preview';
import { ReviewDialog } from '@/components/review/review-dialog';
import { DialogButton } from '@/components/ui/dialog-button';
import { clusterAnnotations } from '@/model/names';
import { isRolloutRestart } from '@/model/plan/rollout-restart';
import { apiPaths } from '@/model/rest/paths';
import { useObstacle } from './obstacles';

function CancelReview({ operationId, onClose }: { operationId: string; onClose: () => void }) {
  const { id } = useCluster();
  const call: RestCall = { method: 'DELETE', path: apiPaths.operation(id, operationId) };
  const patch = isRolloutRestart(operationId)
    ? { metadata: { annotations: { [clusterAnnotations.cancelRestart]: operationId } } }
    : { spec: { operations: null } };
  return (
    <ReviewDialog
      title={`Cancel the restart of ${id.name}`}
      confirmLabel="Stop after this pod"
      closeLabel="Keep going"
      subject={{ kind: 'cluster', ...id }}
      preview={usePreview(call, () => previewWarnings(call))}
      call={call}
      kubectl={() => kubectlPatch('aerospikecluster', id, patch)}
      onDone={onClose}
      onClose={onClose}
    >
      <p>The current pod finishes its restart. The pods that still wait are left as they are.</p>
    </ReviewDialog>
  );
}

export function CancelOperationButton({ operationId }: { operationId: string }) {
  const { metadata, spec } = useCluster().cluster;
  const asked = isRolloutRestart(operationId)
    ? metadata.annotations?.[clusterAnnotations.cancelRestart] !== operationId
    : spec.operations?.some(({ id }) => id === operationId);
  const obstacle = useObstacle('edit');
  return (
    <DialogButton
      small
      disabledReason={
        obstacle ?? (asked ? undefined : 'It ends once the current pod has restarted.')
      }
      dialog={(close) => <CancelReview operationId={operationId} onClose={close} />}
    >
      Cancel restart
    </DialogButton>
  );
}
