import { kinds, type KubeClient } from '@/clients/kubernetes';
import type { AerospikeCluster } from '@/model/api/cluster';
import type { Finding, Findings } from '@/model/findings';
import { sameJson, valueAt } from '@/model/json';
import { clusterAnnotations } from '@/model/names';
import { validateCluster } from '@/model/validate/cluster';
import { snapshotFor } from '@/model/validate/history';
import { validateTemplate } from '@/model/validate/template';
import type { Observer } from '../context';
import { chooseSnapshot } from '../templates/snapshot';
import { holdWarnings } from './hold-warnings';
import type { AdmissionRequest, Verdict } from './review';
import { admitPodRemoval } from './stateful-sets';

export function admit(request: AdmissionRequest, observer: Observer): Promise<Verdict> {
  const isOurKind = [kinds.cluster.kind, kinds.template.kind].includes(request.kind.kind);
  return isOurKind ? admitManifest(request, observer) : admitPodRemoval(request, observer.kube);
}

function withdrawsAcceptance({ object, oldObject }: AdmissionRequest): boolean {
  const path = ['metadata', 'annotations', clusterAnnotations.acceptOpenAccess];
  return valueAt(oldObject, path) === 'true' && valueAt(object, path) !== 'true';
}

/** Other writes are not judged, so that an invalid object can always lose its finalizer and go. */
async function admitManifest(request: AdmissionRequest, observer: Observer): Promise<Verdict> {
  const {
    object,
    oldObject,
    name,
    kind: { kind },
  } = request;
  const isLeaving = valueAt(oldObject, ['metadata', 'deletionTimestamp']) !== undefined;
  const asksTheSame = sameJson(object.spec, oldObject?.spec) && !withdrawsAcceptance(request);
  if (oldObject && (isLeaving || asksTheSame)) return { allowed: true };

  const isCluster = kind === kinds.cluster.kind;
  const findings = isCluster
    ? await judgeCluster(request, observer.kube)
    : validateTemplate(object);
  const warnings = findings.warnings.map(sentence);
  if (findings.errors.length === 0) {
    const holds = isCluster ? await holdWarnings(request, observer) : [];
    return { allowed: true, warnings: [...holds.map(sentence), ...warnings] };
  }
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
