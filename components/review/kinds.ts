import { request } from '@/components/api/request';
import type { Manifest } from '@/model/api/kubernetes';
import type { PlanReport } from '@/model/plan/types';
import { apiPaths, type ObjectRef } from '@/model/rest/paths';
import type { Resource } from './commands';
import { previewWarnings, type Preview } from './preview';

/** An object that exists already. */
export interface Subject extends ObjectRef {
  kind: 'cluster' | 'template';
}

interface Kind {
  resource: Resource;
  collectionPath: (namespace: string) => string;
  objectPath: (ref: ObjectRef) => string;
  preview: (ref: ObjectRef, manifest: Manifest, isNew: boolean) => Promise<Preview>;
}

/** How clusters and templates differ, for a review. */
export const kinds: Record<Subject['kind'], Kind> = {
  cluster: {
    resource: 'aerospikecluster',
    collectionPath: apiPaths.clusters,
    objectPath: apiPaths.cluster,
    preview: ({ namespace }, body, create) =>
      request<PlanReport>(apiPaths.plan, { method: 'POST', query: { namespace, create }, body }),
  },
  template: {
    resource: 'aerospikeclustertemplate',
    collectionPath: apiPaths.templates,
    objectPath: apiPaths.template,
    preview(ref, body, isNew) {
      const path = isNew ? apiPaths.templates(ref.namespace) : apiPaths.template(ref);
      return previewWarnings({ method: isNew ? 'POST' : 'PUT', path, body });
    },
  },
};
