'use client';

import { CodeBlock } from '@/components/ui/code-block';
import { Disclosure } from '@/components/ui/disclosure';
import type { Manifest } from '@/model/api/kubernetes';
import { annotatedWith } from './commands';
import { kinds, type Subject } from './kinds';
import { comparableYaml, refOf } from './manifest';
import { usePreview } from './preview';
import { ReviewDialog } from './review-dialog';

interface CreateReviewProps {
  kind: Subject['kind'];
  manifest: Manifest;
  onDone: () => void;
  onClose: () => void;
}

export function CreateReview({ kind, manifest, ...handlers }: CreateReviewProps) {
  const ref = refOf(manifest);
  const preview = usePreview(['create', manifest], () => kinds[kind].preview(ref, manifest, true));
  return (
    <ReviewDialog
      {...handlers}
      title={`Create ${ref.name}`}
      confirmLabel={`Create ${kind}`}
      preview={preview}
      call={{ method: 'POST', path: kinds[kind].collectionPath(ref.namespace), body: manifest }}
      kubectl={(consent) => ({
        args: ['-n', ref.namespace, 'create', '-f', '-'],
        manifest: annotatedWith(consent, manifest),
      })}
    >
      <p>
        A new {kind} in the Kubernetes namespace <b className="font-semibold">{ref.namespace}</b>.
      </p>
      <Disclosure summary="Manifest" open={kind === 'template'}>
        <CodeBlock label="manifest" text={comparableYaml(manifest)} />
      </Disclosure>
    </ReviewDialog>
  );
}
