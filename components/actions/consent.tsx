'use client';

import { useCluster } from '@/components/cluster/cluster-context';
import { consentAnnotation, kubectlAnnotate } from '@/components/review/commands';
import { kinds } from '@/components/review/kinds';
import { editablePart } from '@/components/review/manifest';
import { usePreview } from '@/components/review/preview';
import { ReviewDialog } from '@/components/review/review-dialog';
import { DialogButton } from '@/components/ui/dialog-button';
import { apiPaths } from '@/model/rest/paths';
import { useObstacle } from './obstacles';

function ConsentReview({ onClose }: { onClose: () => void }) {
  const { id, cluster } = useCluster();
  const manifest = editablePart(cluster);
  const preview = usePreview(['held', manifest], () => kinds.cluster.preview(id, manifest, false));
  return (
    <ReviewDialog
      title={`The held change to ${id.name}`}
      confirmLabel="Go ahead"
      closeLabel="Keep holding it"
      subject={{ kind: 'cluster', ...id }}
      preview={preview}
      call={{ method: 'PATCH', path: apiPaths.cluster(id), body: {} }}
      kubectl={(consent) => kubectlAnnotate(id, consentAnnotation(consent))}
      onDone={onClose}
      onClose={onClose}
    >
      <p>
        Your consent covers this change alone. To keep the records instead, undo the change: the
        timeline can roll it back.
      </p>
    </ReviewDialog>
  );
}

export function ConsentButton() {
  return (
    <DialogButton
      small
      disabledReason={useObstacle('edit')}
      dialog={(close) => <ConsentReview onClose={close} />}
    >
      Review the held change
    </DialogButton>
  );
}
