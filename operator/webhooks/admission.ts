import { z } from 'zod';
import { kinds, type KubeClient, type V1Status } from '@/clients/kubernetes';
import type { AerospikeCluster } from '@/model/api/cluster';
import type { Finding, Findings } from '@/model/findings';
import { sameJson, valueAt } from '@/model/json';
import { validateCluster } from '@/model/validate/cluster';
import { snapshotFor } from '@/model/validate/history';
import { validateTemplate } from '@/model/validate/template';
import { chooseSnapshot } from '../templates/snapshot';

const object = z.record(z.string(), z.unknown());

export const reviewSchema = z.object({
  apiVersion: z.string(),
  kind: z.literal('AdmissionReview'),
  request: z.object({
    uid: z.string(),
    kind: z.object({ kind: z.string() }),
    name: z.string().default(''),
    object,
    oldObject: object.nullish(),
  }),
});

type AdmissionRequest = z.output<typeof reviewSchema>['request'];

interface Verdict {
  allowed: boolean;
  warnings?: string[];
  status?: V1Status;
}

/** Only a new spec is judged, so that an invalid object can always lose its finalizer and go. */
export async function admit(request: AdmissionRequest, kube: KubeClient): Promise<Verdict> {
  const {
    object,
    oldObject,
    name,
    kind: { kind },
  } = request;
  const isLeaving = valueAt(oldObject, ['metadata', 'deletionTimestamp']) !== undefined;
  if (oldObject && (isLeaving || sameJson(object.spec, oldObject.spec))) return { allowed: true };

  const findings =
    kind === kinds.template.kind ? validateTemplate(object) : await judgeCluster(request, kube);
  const warnings = findings.warnings.map(sentence);
  if (findings.errors.length === 0) return { allowed: true, warnings };
  const causes = findings.errors.map(({ path, message }) => ({ field: path, message }));
  const message = findings.errors.map(sentence).join('; ');
  const status = { code: 422, reason: 'Invalid', message, details: { kind, name, causes } };
  return { allowed: false, warnings, status };
}

async function judgeCluster(
  { object, oldObject }: AdmissionRequest,
  kube: KubeClient,
): Promise<Findings> {
  // The API server has already held both to the CRD's schema.
  const cluster = object as unknown as AerospikeCluster;
  const previous = (oldObject ?? undefined) as AerospikeCluster | undefined;
  const name = cluster.spec?.templateRef?.name;
  // Not from the cache: one `kubectl apply` can bring a template and its cluster together.
  const current = name ? await kube.get(kinds.template, { ...cluster.metadata, name }) : undefined;
  const status = { templateSnapshot: chooseSnapshot(cluster, current).snapshot };
  return validateCluster(cluster, { previous, template: snapshotFor(cluster, status) });
}

/** Kubernetes drops a warning that has a control character in it. */
function sentence({ path, message }: Finding): string {
  return `${path ? `${path}: ` : ''}${message}`.replace(/\p{Cc}+/gu, ' ');
}
