'use client';

import { send } from '@/components/api/request';
import { useCluster } from '@/components/cluster/cluster-context';
import { kubectlPatch } from '@/components/review/commands';
import { usePreview } from '@/components/review/preview';
import { ReviewDialog } from '@/components/review/review-dialog';
import { DialogButton } from '@/components/ui/dialog-button';
import { apiPaths } from '@/model/rest/paths';
import { useObstacle } from './obstacles';

function CancelReview({ operationId, onClose }: { operationId: string; onClose: () => void }) {
  const { id } = useCluster();
  const path = apiPaths.operation(id, operationId);
  const preview = usePreview(path, async () => {
    await send(path, { method: 'DELETE', query: { dryRun: true } });
    return {};
  });
  return (
    <ReviewDialog
      title={`Cancel the restart of ${id.name}`}
      confirmLabel="Stop after this pod"
      closeLabel="Keep going"
      subject={{ kind: 'cluster', ...id }}
      preview={preview}
      call={{ method: 'DELETE', path }}
      kubectl={() => kubectlPatch('aerospikecluster', id, { spec: { operations: null } })}
      onDone={onClose}
      onClose={onClose}
    >
      <p>Gantry finishes the pod in hand. The pods that still wait are left as they are.</p>
    </ReviewDialog>
  );
}

export function CancelOperationButton({ operationId }: { operationId: string }) {
  const asked = useCluster().cluster.spec.operations?.some(({ id }) => id === operationId);
  const obstacle = useObstacle('edit');
  return (
    <DialogButton
      small
      disabledReason={obstacle ?? (asked ? undefined : 'It stops after the pod in hand.')}
      dialog={(close) => <CancelReview operationId={operationId} onClose={close} />}
    >
      Cancel restart
    </DialogButton>
  );
}
