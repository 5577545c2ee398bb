'use client';

import { useCluster } from '@/components/cluster/cluster-context';
import { kubectlPatch, type RestCall } from '@/components/review/commands';
import { previewWarnings, usePreview } from '@/components/review/preview';
import { ReviewDialog } from '@/components/review/review-dialog';
import { DialogButton } from '@/components/ui/dialog-button';
import { clusterAnnotations } from '@/model/names';
import { hasReplacementBegun } from '@/model/plan/replacement';
import { apiPaths } from '@/model/rest/paths';
import { useObstacle } from './obstacles';

function CancelReview({ pod, onClose }: { pod: string; onClose: () => void }) {
  const { id } = useCluster();
  const call: RestCall = { method: 'DELETE', path: apiPaths.replacePod(id, pod) };
  const annotations = {
    [clusterAnnotations.replacePod]: null,
    [clusterAnnotations.forceReplacePod]: null,
  };
  return (
    <ReviewDialog
      title={`Cancel the replacement of ${pod}`}
      confirmLabel="Keep the pod"
      closeLabel="Keep waiting"
      subject={{ kind: 'cluster', ...id }}
      preview={usePreview(call, () => previewWarnings(call))}
      call={call}
      kubectl={() => kubectlPatch('aerospikecluster', id, { metadata: { annotations } })}
      onDone={onClose}
      onClose={onClose}
    >
      <p>{pod} stays as it is, with its volumes.</p>
    </ReviewDialog>
  );
}

export function CancelReplacementButton({ pod }: { pod: string }) {
  const hasBegun = hasReplacementBegun(useCluster().cluster.status, pod);
  const obstacle = useObstacle('edit');
  return (
    <DialogButton
      small
      disabledReason={obstacle ?? (hasBegun ? 'Its volumes are being deleted already.' : undefined)}
      dialog={(close) => <CancelReview pod={pod} onClose={close} />}
    >
      Cancel replacement
    </DialogButton>
  );
}
