import { clusterSchema, type AerospikeCluster } from '@/model/api/cluster';
import type { DataLoss } from '@/model/api/status';
import { Report, type Finding } from '@/model/findings';
import { valueAt, type JsonMap } from '@/model/json';
import { clusterAnnotations } from '@/model/names';
import { ALWAYS_ACCEPT, covers, isSameChange } from '@/model/plan/consent';
import type { PlanReport } from '@/model/plan/types';
import { isSameApartFromPause } from '@/model/same-spec';
import { validateCluster } from '@/model/validate/cluster';
import { checkShape } from '@/model/validate/shape';
import { previewPlan } from '@/operator/preview';
import type { Cluster } from '@/operator/store';
import { asksForResync } from '@/operator/templates/snapshot';
import { onClusters, onTemplates } from '../auth/rights';
import { invalid, Refusal } from '../rest/refusal';
import type { SignedInCall } from '../rest/route';
import { clusters, readLive, templates, unwatched } from './collections';
import { placed, type WriteCall } from './writes';

interface Approved {
  cluster: AerospikeCluster;
  plan: PlanReport;
}

/** `POST /plan`: reports what a write would refuse, instead of refusing. */
export async function planManifest(
  call: SignedInCall<unknown, { namespace?: string; create?: boolean }>,
  manifest: JsonMap,
): Promise<PlanReport> {
  const [name, written] = ['name', 'namespace'].map((key) => {
    const value = valueAt(manifest, ['metadata', key]);
    return typeof value === 'string' && value !== '' ? value : undefined;
  });
  const namespace = call.query.namespace ?? written ?? 'default';
  await call.caller.require(onClusters('get'), { namespace, name });
  const outOfReach = unwatched(call.services.store, namespace);
  if (outOfReach) return refused([outOfReach]);

  const current = name ? await readLive(clusters, call.services, { namespace, name }) : undefined;
  if (current && call.query.create) {
    return refused([{ path: 'metadata.name', message: `A cluster named ${name} already exists.` }]);
  }
  const { plan } = await planFor(call, placed(manifest, { namespace }, current), current);
  return plan;
}

/** Validates and plans a write. What it returns carries the consent, if the caller gave it. */
export async function approve(
  call: WriteCall<unknown>,
  manifest: unknown,
  current?: Cluster,
): Promise<Approved> {
  const { cluster, plan } = await planFor(call, manifest, current);
  if (!cluster || plan.errors.length > 0) throw invalid(plan.errors);
  call.warnings.push(...plan.warnings);
  const { dataLoss, blocked } = plan;
  if (blocked?.by === 'Pause' || blocked?.by === 'InvalidSpec') {
    call.warnings.push({ path: '', message: blocked.message });
  }
  if (!dataLoss || dataLoss.accepted) return withoutOldConsent({ cluster, plan }, current);

  // The write adds nothing to a loss that is held already. It may be a pause, or a new label.
  const held = current?.status?.dataLoss;
  if (!gaveConsent(call) && held?.accepted === false && isSameChange(dataLoss.id, held.id)) {
    call.warnings.push({ path: '', message: `Still held for consent. ${describeLoss(dataLoss)}` });
    return { cluster, plan };
  }
  const consent = requireConsent(call, dataLoss);
  return {
    cluster: annotated(cluster, { [clusterAnnotations.acceptDataLoss]: consent }),
    plan: blocked?.by === 'HeldChange' ? { ...plan, blocked: undefined } : plan,
  };
}

/** Returns the id that was consented to. A reviewed one may cover more than is at risk by now. */
export function requireConsent(call: WriteCall<unknown>, dataLoss: DataLoss): string {
  const { acceptDataLoss: answer = '' } = call.query;
  if (answer === 'true') return dataLoss.id;
  if (covers(answer, dataLoss.id)) return answer;
  const how = `To go ahead, add ?acceptDataLoss=${dataLoss.id} or ?acceptDataLoss=true.`;
  const problem = gaveConsent(call) ? 'consent-outdated' : 'consent-required';
  throw new Refusal(problem, `${describeLoss(dataLoss)} ${how}`, { dataLoss });
}

export function annotated(
  cluster: AerospikeCluster,
  added: Record<string, string>,
): AerospikeCluster {
  const annotations = { ...cluster.metadata.annotations, ...added };
  return { ...cluster, metadata: { ...cluster.metadata, annotations } };
}

export function unannotated(cluster: AerospikeCluster, keys: string[]): AerospikeCluster {
  const kept = Object.entries(cluster.metadata.annotations ?? {}).filter(
    ([key]) => !keys.includes(key),
  );
  return { ...cluster, metadata: { ...cluster.metadata, annotations: Object.fromEntries(kept) } };
}

/**
 * The operator spends a consent once it sees the spec ask for something else. An undo and a redo
 * can both come before it looks, so the write that leaves the change takes the consent with it.
 */
function withoutOldConsent({ cluster, plan }: Approved, current?: Cluster): Approved {
  const key = clusterAnnotations.acceptDataLoss;
  const consent = cluster.metadata.annotations?.[key];
  const isOld =
    consent !== undefined &&
    consent !== ALWAYS_ACCEPT &&
    consent === current?.metadata.annotations?.[key] &&
    !isSameApartFromPause(cluster.spec, current.spec);
  return { plan, cluster: isOld && !plan.dataLoss ? unannotated(cluster, [key]) : cluster };
}

async function planFor(
  call: SignedInCall,
  manifest: unknown,
  current: Cluster | undefined,
): Promise<Partial<Approved> & Pick<Approved, 'plan'>> {
  const shape = new Report();
  const cluster = checkShape(clusterSchema, manifest, shape)?.manifest;
  if (!cluster || shape.errors.length > 0) {
    return { plan: { ...refused([]), ...validateCluster(manifest, { previous: current }) } };
  }
  await fetchTemplate(call, cluster, current);
  if (!takesSnapshot(cluster, current)) {
    return { cluster, plan: await previewPlan(call.services, cluster) };
  }
  // The template may be edited before an operator looks, so the write names what was planned on.
  const asking = (value: string) =>
    annotated(cluster, { [clusterAnnotations.resyncTemplate]: value });
  const plan = await previewPlan(call.services, asking('true'));
  return { cluster: plan.templateVersion ? asking(plan.templateVersion) : cluster, plan };
}

function takesSnapshot({ metadata, spec }: AerospikeCluster, current?: Cluster): boolean {
  const name = spec.templateRef?.name;
  const asksForLatest = metadata.annotations?.[clusterAnnotations.resyncTemplate] === 'true';
  return name !== undefined && (asksForLatest || name !== current?.status?.templateSnapshot?.name);
}

/** A plan shows a template's settings, so it takes the right to read one not in use already. */
async function fetchTemplate(
  { caller, services }: SignedInCall,
  cluster: AerospikeCluster,
  current: Cluster | undefined,
): Promise<void> {
  const { namespace = 'default' } = cluster.metadata;
  const name = cluster.spec.templateRef?.name;
  if (!name || (name === current?.status?.templateSnapshot?.name && !asksForResync(cluster)))
    return;
  await caller.require(onTemplates('get'), { namespace, name });
  await readLive(templates, services, { namespace, name });
}

function gaveConsent({ query }: WriteCall<unknown>): boolean {
  return query.acceptDataLoss !== undefined && query.acceptDataLoss !== 'false';
}

function describeLoss({ risks }: DataLoss): string {
  return risks.map(({ message, remedy }) => `${message} ${remedy}`).join(' ');
}

function refused(errors: Finding[]): PlanReport {
  return { errors, warnings: [], steps: [], dataLoss: null, configDiff: [] };
}
