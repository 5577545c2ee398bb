'use client';

import { useQuery } from '@tanstack/react-query';
import { useSearchParams } from 'next/navigation';
import { queries } from '@/components/api/queries';
import { paths } from '@/components/paths';
import type { ObjectRef } from '@/model/rest/paths';
import { InFirstNamespace, OnceLoaded } from '../starting-point';
import { ClusterEditor } from './cluster-editor';
import { cloneOf, clusterFrom, newCluster } from './starts';

function ClonePage({ source }: { source: ObjectRef }) {
  const id = paths.cloneCluster(source);
  return (
    <OnceLoaded query={useQuery(queries.cluster(source))} what="the original">
      {(cluster) => <ClusterEditor draftId={id} start={cloneOf(cluster)} />}
    </OnceLoaded>
  );
}

function FromTemplatePage({ source }: { source: ObjectRef }) {
  const id = paths.newClusterFrom(source);
  return (
    <OnceLoaded query={useQuery(queries.template(source))} what="the template">
      {(template) => <ClusterEditor draftId={id} start={clusterFrom(template)} />}
    </OnceLoaded>
  );
}

function parseRef(text: string): ObjectRef {
  const [namespace = '', name = ''] = text.split('/');
  return { namespace, name };
}

export function NewClusterPage() {
  const search = useSearchParams();
  const [clone, template] = [search.get('clone'), search.get('template')];
  if (clone) return <ClonePage key={clone} source={parseRef(clone)} />;
  if (template) return <FromTemplatePage key={template} source={parseRef(template)} />;
  return (
    <InFirstNamespace kind="cluster">
      {(namespace) => <ClusterEditor draftId={paths.newCluster} start={newCluster(namespace)} />}
    </InFirstNamespace>
  );
}

export function EditClusterPage({ id }: { id: ObjectRef }) {
  return (
    <OnceLoaded query={useQuery(queries.cluster(id))} what="the cluster">
      {(stored) => <ClusterEditor draftId={paths.editCluster(id)} start={stored} stored={stored} />}
    </OnceLoaded>
  );
}
