'use client';

import { useQuery } from '@tanstack/react-query';
import Link from 'next/link';
import { queries } from '@/components/api/queries';
import { isProblem } from '@/components/api/request';
import { paths } from '@/components/paths';
import { refOf } from '@/components/review/manifest';
import { Callout } from '@/components/ui/callout';
import type { AerospikeCluster } from '@/model/api/cluster';
import type { ObjectRef } from '@/model/rest/paths';
import { ResyncButton } from './drift';

function OutOfSync({ cluster, template }: { cluster: ObjectRef; template: string }) {
  const ref = { namespace: cluster.namespace, name: template };
  const { error } = useQuery(queries.template(ref));
  if (isProblem(error, 'not-found')) {
    return (
      <Callout tone="look" title={`The template ${template} is gone`}>
        <p>The cluster runs on its snapshot. Create the template again, or leave it at that.</p>
      </Callout>
    );
  }
  const resync = <ResyncButton cluster={cluster} template={template} />;
  return (
    <Callout tone="neutral" title="Its template has changed" action={resync}>
      <p>
        The cluster keeps its snapshot of{' '}
        <Link href={paths.template(ref)} prefetch={false} className="link">
          {template}
        </Link>{' '}
        until you resync it.
      </p>
    </Callout>
  );
}

/** For a cluster's page. Shows nothing while the cluster is in sync, or has no template. */
export function TemplateNotice({ cluster }: { cluster: AerospikeCluster }) {
  const snapshot = cluster.status?.templateSnapshot;
  if (!snapshot || snapshot.synced) return null;
  return <OutOfSync cluster={refOf(cluster)} template={snapshot.name} />;
}
