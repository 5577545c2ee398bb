import { request, send, warningsOf } from '@/components/api/request';
import { clusterAnnotations } from '@/model/names';
import type { PlanReport } from '@/model/plan/types';
import { apiPaths, type ObjectRef } from '@/model/rest/paths';
import type { Resource } from './commands';
import type { Manifest } from './manifest';
import type { Subject } from './owner-warning';
import type { Preview } from './preview';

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
    async preview(ref, body, isNew) {
      const path = isNew ? apiPaths.templates(ref.namespace) : apiPaths.template(ref);
      const method = isNew ? 'POST' : 'PUT';
      const response = await send(path, { method, query: { dryRun: true }, body });
      return { warnings: warningsOf(response).map((message) => ({ path: '', message })) };
    },
  },
};

/** The annotation that gives consent without REST, to spread among others. */
export function consentAnnotation(consent: string | undefined): Record<string, string> {
  return consent ? { [clusterAnnotations.acceptDataLoss]: consent } : {};
}

export function refOf({ metadata }: Manifest): ObjectRef {
  return { namespace: metadata.namespace ?? 'default', name: metadata.name };
}
