'use client';

import { Download } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { CodeBlock } from '@/components/ui/code-block';
import { Dialog } from '@/components/ui/dialog';
import type { AerospikeCluster } from '@/model/api/cluster';
import type { AerospikeClusterTemplate } from '@/model/api/template';
import { cleanManifest } from '@/model/manifest/clean';
import { toYaml } from '@/model/manifest/write';
import { downloadYaml } from './download';

interface ExportDialogProps {
  manifest: AerospikeCluster | AerospikeClusterTemplate;
  onClose: () => void;
}

export function ExportDialog({ manifest, onClose }: ExportDialogProps) {
  const { name } = manifest.metadata;
  const text = toYaml(cleanManifest(manifest));
  const download = (
    <Button variant="primary" icon={Download} onClick={() => downloadYaml(name, text)}>
      Download
    </Button>
  );
  return (
    <Dialog wide title={`Export ${name}`} footer={download} onClose={onClose}>
      <p className="text-muted">
        Ready for Git or <code>kubectl apply</code>: no status, no server metadata, no restart and
        no consent to data loss.
      </p>
      <CodeBlock label="manifest" text={text} />
    </Dialog>
  );
}
