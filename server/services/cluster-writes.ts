import { randomBytes } from 'node:crypto';
import type { AerospikeCluster } from '@/model/api/cluster';
import { quote } from '@/model/findings';
import type { JsonMap } from '@/model/json';
import { clusterAnnotations } from '@/model/names';
import { ALWAYS_ACCEPT } from '@/model/plan/consent';
import { hasReplacementBegun } from '@/model/plan/replacement';
import { isRolloutRestart } from '@/model/plan/rollout-restart';
import type { PlanReport, Step } from '@/model/plan/types';
import type { AcceptedChange, AcceptedOperation, OperationRequest } from '@/model/rest/actions';
import type { Cluster } from '@/operator/store';
import { invalid, Refusal } from '../rest/refusal';
import { clusters } from './collections';
import { operationsOf, runningOperation } from './operation-state';
import { annotated, approve, unannotated } from './planning';
import { podNamesOf } from './pod-views';
import {
  assertCreatable,
  createObject,
  editObject,
  placed,
  requested,
  type WriteCall,
} from './writes';

export async function createCluster(
  call: WriteCall<{ namespace: string }>,
  body: JsonMap,
): Promise<Cluster> {
  const manifest = placed(body, call.params);
  await assertCreatable(clusters, call, manifest);
  const { cluster } = await approve(call, manifest);
  return createObject(clusters, call, cluster);
}

export async function editCluster(call: WriteCall, body: JsonMap): Promise<Cluster> {
  const { stored } = await editWithPlan(call, (current) => requested(call, body, current));
  return stored;
}

export async function startOperation(
  call: WriteCall,
  request: OperationRequest,
): Promise<AcceptedOperation> {
  const { kind, podList, id = `op-${randomBytes(4).toString('hex')}` } = request;
  const operation = { id, kind, ...(podList?.length ? { podList } : {}) };
  const { plan } = await editWithPlan(call, (current) => {
    assertKnownPods(call, current, podList ?? []);
    assertNotPaused(current);
    const running = runningOperation(current);
    if (running) {
      const detail = `${running.kind} ${running.id} is running. Wait for it to end, or cancel it.`;
      throw new Refusal('operation-running', detail);
    }
    if (operationsOf(current).some((earlier) => earlier.id === id)) {
      throw new Refusal('operation-ended', `The operation ${id} has run already. Choose a new id.`);
    }
    const { fastRefill = current.spec.fastRefill } = request;
    return { ...current, spec: { ...current.spec, fastRefill, operations: [operation] } };
  });
  return { ...operation, plan };
}

/** Needs no plan: stopping early destroys nothing, whatever else the spec holds. */
export async function cancelOperation(call: WriteCall, id: string): Promise<void> {
  await editObject(clusters, call, (current) => {
    const operation = operationsOf(current).find((each) => each.id === id);
    if (!operation) throw new Refusal('not-found', `${call.params.name} has no operation ${id}.`);
    if (operation.phase !== 'InProgress') {
      throw new Refusal('operation-ended', `${id} has ended, so there is nothing to cancel.`);
    }
    if (current.status?.operationStatus?.id === id && isRolloutRestart(id)) {
      const annotations = {
        ...current.metadata.annotations,
        [clusterAnnotations.cancelRestart]: id,
      };
      return { ...current, metadata: { ...current.metadata, annotations } };
    }
    const operations = current.spec.operations?.filter((each) => each.id !== id);
    return {
      ...current,
      spec: { ...current.spec, operations: operations?.length ? operations : undefined },
    };
  });
}

export async function replacePod(
  call: WriteCall,
  pod: string,
  force = false,
): Promise<AcceptedChange> {
  const { plan, stored } = await editWithPlan(call, (current) => {
    if (!podNamesOf(call.services.store, current).includes(pod)) {
      throw new Refusal('not-found', `${call.params.name} has no pod ${pod}.`);
    }
    assertNotPaused(current);
    const other = current.metadata.annotations?.[clusterAnnotations.replacePod] ?? pod;
    if (other !== pod) {
      throw new Refusal('replacement-running', `${other} is being replaced. Wait for that to end.`);
    }
    return annotated(current, {
      [clusterAnnotations.replacePod]: pod,
      ...(force && { [clusterAnnotations.forceReplacePod]: pod }),
    });
  });
  return { plan: withReplacement(plan, stored, pod) };
}

/** The planner lists no step that has begun, and does not know who can confirm a pod's stop. */
function withReplacement(plan: PlanReport, { metadata, status }: Cluster, pod: string): PlanReport {
  const isForced = metadata.annotations?.[clusterAnnotations.forceReplacePod] === pod;
  const reason = isForced
    ? 'its replacement has begun, and the old pod is now deleted by force'
    : 'its replacement has begun';
  const begun: Step[] = hasReplacementBegun(status, pod)
    ? [{ action: 'NewVolume', pods: [pod], reason, gated: false }]
    : [];
  const message = `The Kubernetes node of ${pod} cannot say that the pod has stopped, so this will wait until you confirm that the machine is off, or delete its Node.`;
  const waits = status?.pods?.[pod]?.problem?.kind === 'NodeLost' && !isForced;
  return {
    ...plan,
    steps: [...begun, ...plan.steps],
    warnings: waits ? [{ path: '', message }, ...plan.warnings] : plan.warnings,
  };
}

/** Needs no plan: the pod keeps what it has. */
export async function cancelReplacement(call: WriteCall, pod: string): Promise<void> {
  const { replacePod, forceReplacePod, acceptDataLoss } = clusterAnnotations;
  await editObject(clusters, call, (current) => {
    const { annotations = {} } = current.metadata;
    if (annotations[replacePod] !== pod) {
      throw new Refusal('not-found', `No replacement of ${pod} has been asked for.`);
    }
    if (hasReplacementBegun(current.status, pod)) {
      throw new Refusal('replacement-begun', `The volumes of ${pod} are being deleted already.`);
    }
    const consent = annotations[acceptDataLoss] === ALWAYS_ACCEPT ? [] : [acceptDataLoss];
    return unannotated(current, [replacePod, forceReplacePod, ...consent]);
  });
}

export async function acknowledgeLoss(call: WriteCall, id: string): Promise<void> {
  await editObject(clusters, call, (current) => {
    if (!current.status?.losses?.some((loss) => loss.id === id)) {
      throw new Refusal('not-found', `${call.params.name} reports no loss ${id}.`);
    }
    return annotated(current, { [clusterAnnotations.acknowledgeLoss]: id });
  });
}

/** With `reviewed`, only if the template is still at that version. */
export async function resyncTemplate(call: WriteCall, reviewed?: string): Promise<AcceptedChange> {
  const request = (current: Cluster) => {
    if (!current.spec.templateRef) {
      throw new Refusal('no-template', `${call.params.name} has no spec.templateRef.`);
    }
    return annotated(current, { [clusterAnnotations.resyncTemplate]: 'true' });
  };
  const { plan } = await editWithPlan(call, request, ({ templateVersion }) => {
    if (reviewed === undefined || reviewed === templateVersion) return;
    throw new Refusal(
      'edit-conflict',
      'The template has been edited since you reviewed it. Review it again.',
    );
  });
  return { plan };
}

async function editWithPlan(
  call: WriteCall,
  change: (current: Cluster) => AerospikeCluster | JsonMap,
  check?: (plan: PlanReport) => void,
): Promise<{ stored: Cluster; plan: PlanReport }> {
  // Set before any write, and again whenever a rival edit forces a new decision.
  let plan!: PlanReport;
  const stored = await editObject(clusters, call, async (current) => {
    const approved = await approve(call, change(current), current);
    plan = approved.plan;
    check?.(plan);
    return approved.cluster;
  });
  return { stored, plan };
}

function assertNotPaused({ metadata, spec }: Cluster): void {
  if (spec.paused) throw new Refusal('paused', `${metadata.name} is paused. Resume it first.`);
}

function assertKnownPods({ services }: WriteCall, cluster: Cluster, podList: string[]): void {
  const known = podNamesOf(services.store, cluster);
  const errors = podList.flatMap((pod, index) => {
    const hint = known.length > 0 ? `Its pods are ${known.join(', ')}.` : 'It has none yet.';
    const message = `${cluster.metadata.name} has no pod ${quote(pod)}. ${hint}`;
    return known.includes(pod) ? [] : [{ path: `podList[${index}]`, message }];
  });
  if (errors.length > 0) throw invalid(errors);
}
