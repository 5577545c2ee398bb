'use client';

import { useRouter } from 'next/navigation';
import { paths } from '@/components/paths';
import { previewWarnings, usePreview } from '@/components/review/preview';
import { ReviewDialog } from '@/components/review/review-dialog';
import { apiPaths, type ObjectRef } from '@/model/rest/paths';

interface DeleteTemplateProps {
  template: ObjectRef;
  usedBy: string[];
  onClose: () => void;
}

export function DeleteTemplate({ template, usedBy, onClose }: DeleteTemplateProps) {
  const router = useRouter();
  const { namespace, name } = template;
  const path = apiPaths.template(template);
  const preview = usePreview(['delete', path], () => previewWarnings({ method: 'DELETE', path }));
  return (
    <ReviewDialog
      destructive
      title={`Delete ${name}`}
      confirmLabel="Delete template"
      subject={{ kind: 'template', ...template }}
      preview={preview}
      call={{ method: 'DELETE', path }}
      kubectl={() => ({ args: ['-n', namespace, 'delete', 'aerospikeclustertemplate', name] })}
      onDone={() => router.push(paths.templates)}
      onClose={onClose}
    >
      <p>
        {usedBy.length === 0
          ? 'No cluster uses this template.'
          : `No pod moves. These clusters keep their snapshots, but can no longer resync: ${usedBy.join(', ')}.`}
      </p>
    </ReviewDialog>
  );
}
