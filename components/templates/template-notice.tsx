'use client';

import Link from 'next/link';
import { paths } from '@/components/paths';
import { refOf } from '@/components/review/manifest';
import { Callout } from '@/components/ui/callout';
import type { AerospikeCluster } from '@/model/api/cluster';
import { ResyncButton } from './drift';

/** For a cluster's page. Shows nothing while the cluster is in sync, or has no template. */
export function TemplateNotice({ cluster }: { cluster: AerospikeCluster }) {
  const { templateSnapshot: snapshot, problem } = cluster.status ?? {};
  const name = cluster.spec.templateRef?.name;
  const isUnreviewed = problem?.kind === 'TemplateChanged';
  if (!name || !(isUnreviewed || (snapshot?.name === name && !snapshot.synced))) return null;
  if (!isUnreviewed && snapshot?.missing) {
    return (
      <Callout tone="neutral" title={`The template ${name} is gone`}>
        <p>The cluster runs on its snapshot. Create the template again, or leave it at that.</p>
      </Callout>
    );
  }
  const ref = refOf(cluster);
  return (
    <Callout
      tone="neutral"
      title="Its template has changed"
      action={<ResyncButton cluster={ref} template={name} />}
    >
      <p>
        The cluster takes nothing new from{' '}
        <Link href={paths.template({ ...ref, name })} prefetch={false} className="link">
          {name}
        </Link>{' '}
        until you resync it.
      </p>
    </Callout>
  );
}
