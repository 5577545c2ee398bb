import type { AerospikeCluster } from '@/model/api/cluster';
import type { Problem } from '@/model/api/status';
import { lossProblem } from '@/model/copies/losses';
import type { Diagnosis } from '@/model/rest/summary';

type Advice = Pick<Diagnosis, 'severity' | 'nextStep' | 'action'>;

const advice: Record<Diagnosis['kind'], Advice> = {
  Missing: {
    severity: 'waiting',
    nextStep: 'Kubernetes creates the pod. If it stays missing, the timeline says what refused it.',
  },
  Unschedulable: {
    severity: 'attention',
    nextStep: 'Add Kubernetes nodes, or lower the resource requests or the placement rules.',
    action: 'edit',
  },
  UnboundVolume: {
    severity: 'attention',
    nextStep: 'Check that the storage class exists and can provide a volume of this size there.',
    action: 'edit',
  },
  ImagePull: {
    severity: 'broken',
    nextStep: 'Correct the image or its pull Secret, or roll back; the pod then heals by itself.',
    action: 'edit',
  },
  Crash: {
    severity: 'broken',
    nextStep: "Read the previous container's log, then correct the spec or roll back.",
    action: 'previous-logs',
  },
  OutOfMemory: {
    severity: 'broken',
    nextStep: 'Raise the memory limit, or keep less data in memory.',
    action: 'edit',
  },
  NodeLost: {
    severity: 'broken',
    nextStep: 'Bring the Kubernetes node back. If it is gone for good, replace the pod.',
    action: 'replace-pod',
  },
  Starting: {
    severity: 'waiting',
    nextStep: 'Wait. A server opens its port once it has loaded its data; its log shows how far.',
    action: 'logs',
  },
  Stopping: { severity: 'waiting', nextStep: 'Wait for the server to flush its files and stop.' },
  Silent: {
    severity: 'attention',
    nextStep: 'Read its log, and check that Gantry can reach it. No pod is stopped meanwhile.',
    action: 'logs',
  },
  SplitCluster: {
    severity: 'broken',
    nextStep: 'Check that the pods reach each other on the heartbeat and fabric ports.',
    action: 'logs',
  },
  Migrating: {
    severity: 'waiting',
    nextStep: 'Wait. Gantry goes on once every partition has all its copies.',
  },
  StopWrites: {
    severity: 'broken',
    nextStep: 'Give the Aerospike namespace more storage, add pods, or delete records.',
    action: 'edit',
  },
  OpenAccess: {
    severity: 'attention',
    nextStep: 'Limit who can reach it, or accept that it is open.',
    action: 'edit',
  },
  DataLoss: {
    severity: 'broken',
    nextStep: 'Check the records, restore what is missing, and acknowledge the loss.',
    action: 'acknowledge',
  },
  VolumeDeleted: {
    severity: 'broken',
    nextStep:
      'Replace each such pod, or run a PodRestart: Gantry moves them to new volumes in turn.',
    action: 'replace-pod',
  },
  HeldForConsent: {
    severity: 'attention',
    nextStep: 'Undo the change, or review what would be lost and accept it.',
    action: 'consent',
  },
  InvalidSpec: {
    severity: 'broken',
    nextStep: 'Correct the spec or roll back. No pod is touched until then.',
    action: 'edit',
  },
  TemplateMissing: {
    severity: 'attention',
    nextStep: 'Create the template, or name another. The cluster starts once it exists.',
    action: 'templates',
  },
  ForeignObject: {
    severity: 'broken',
    nextStep:
      'Give the cluster another name. Pods that a Gantry made can be handed over running, with `kubectl delete sts --cascade=orphan`.',
  },
  Refused: {
    severity: 'broken',
    nextStep: 'Change the spec, or the quota or policy that refused it. Gantry keeps trying.',
    action: 'edit',
  },
  NoProgress: {
    severity: 'broken',
    nextStep: 'The timeline shows the attempts. Undo the change, or wait for the next attempt.',
    action: 'edit',
  },
  Failed: { severity: 'broken', nextStep: 'The timeline shows what led to it.' },
  NoOperator: {
    severity: 'attention',
    nextStep: 'Start `gantry serve` with --role all or operator, or check its Deployment.',
  },
};

const urgency: Record<Diagnosis['severity'], number> = { broken: 0, attention: 1, waiting: 2 };

export const NO_OPERATOR = diagnose({
  kind: 'NoOperator',
  message: 'No operator is running, so no change is carried out and the status may be old.',
});

export function diagnose(problem: Omit<Problem, 'kind'> & Pick<Diagnosis, 'kind'>): Diagnosis {
  return { ...problem, ...advice[problem.kind] };
}

/** Worst first. The cluster's own problem often repeats a pod's, and is then listed once. */
export function diagnoseCluster({ status = {} }: AerospikeCluster): Diagnosis[] {
  const { problem: own, pods = {} } = status;
  const ofPods = Object.entries(pods)
    .flatMap(([pod, { problem }]) => (problem ? [{ pod, ...problem }] : []))
    .filter(({ kind, pod }) => kind !== own?.kind || pod !== own.pod);
  const loss = own?.kind === 'DataLoss' ? undefined : lossProblem(status);
  const found = [own, loss, ...ofPods].filter((each) => each !== undefined).map(diagnose);
  if (status.phase === 'Error' && found.every(({ severity }) => severity === 'waiting')) {
    found.push(diagnose({ kind: 'Failed', message: status.phaseReason ?? 'The cluster failed.' }));
  }
  return found.sort((a, b) => urgency[a.severity] - urgency[b.severity]);
}
