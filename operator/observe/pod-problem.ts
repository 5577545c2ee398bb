import type { V1ContainerStatus } from '@/clients/kubernetes';
import type { Problem } from '@/model/api/status';
import { containers } from '@/model/names';
import type { Claim, Pod } from '../store';
import { condition, serverContainer } from './pod-facts';

const PULL_FAILURES = /^(ErrImage|ImagePull|InvalidImage|RegistryUnavailable)/;
const START_FAILURES = /^(CreateContainer|RunContainer)/;
const MAX_QUOTE_LENGTH = 400;

interface Circumstances {
  name: string;
  pod?: Pod;
  claims: Claim[];
  hostLost: boolean;
  /** Why its server gave no answer. */
  silence?: string;
}

/** The one thing that is most wrong with a pod, in the words of whoever reported it. */
export function podProblem(circumstances: Circumstances): Problem | undefined {
  const found = findProblem(circumstances);
  return (
    found && {
      kind: found[0],
      pod: circumstances.name,
      message: `${circumstances.name} ${found[1]}`,
    }
  );
}

type Found = [Problem['kind'], string] | undefined;

function findProblem({ pod, claims, hostLost, silence }: Circumstances): Found {
  if (!pod) return ['Missing', 'has not been created yet'];
  if (hostLost) {
    const stuck = pod.metadata.deletionTimestamp ? ', so it cannot finish stopping' : '';
    return [
      'NodeLost',
      `is on Kubernetes node ${pod.spec?.nodeName}, which is gone or not ready${stuck}`,
    ];
  }
  if (pod.metadata.deletionTimestamp) return ['Stopping', 'is stopping'];
  if (pod.status?.phase === 'Failed') {
    return ['Crash', `has failed: ${quote(pod.status.message ?? pod.status.reason)}`];
  }
  if (!pod.spec?.nodeName) return schedulingProblem(pod, claims);

  const server = serverContainer(pod);
  const others = [
    ...(pod.status?.initContainerStatuses ?? []),
    ...(pod.status?.containerStatuses ?? []),
  ];
  const failure = [...(server ? [server] : []), ...others].map(containerProblem).find(Boolean);
  if (failure) return failure;
  if (!server?.state?.running) return ['Starting', 'is starting'];
  if (silence === undefined) return undefined;
  return server.ready
    ? ['Silent', `does not answer on its info port (${silence})`]
    : ['Starting', 'is starting, or loading its data'];
}

function schedulingProblem(pod: Pod, claims: Claim[]): Found {
  const scheduled = condition(pod, 'PodScheduled');
  const unbound = claims.find((claim) => !claim.spec?.volumeName);
  if (scheduled?.status === 'False') {
    // After its first sentence the scheduler only says what else did not help.
    const words = quote(scheduled.message?.replace(/\. (no new claims|preemption:).*/s, '.'));
    return unbound && /PersistentVolumeClaim|volume/i.test(words)
      ? ['UnboundVolume', `has no volume for its claim ${unbound.metadata.name}: ${words}`]
      : ['Unschedulable', `cannot be scheduled: ${words}`];
  }
  // The scheduler says nothing for ten minutes while it waits for a provisioner.
  const waited = Date.now() - Date.parse(pod.metadata.creationTimestamp);
  return unbound && waited > 10_000
    ? ['UnboundVolume', `has no volume for its claim ${unbound.metadata.name} yet`]
    : ['Starting', 'is being scheduled'];
}

function containerProblem({ name, image, state, lastState }: V1ContainerStatus): Found {
  const { reason = '', message } = state?.waiting ?? {};
  if (PULL_FAILURES.test(reason)) return ['ImagePull', `cannot pull the image ${image}`];
  const where = name === containers.server ? '' : ` in container ${name}`;
  if (START_FAILURES.test(reason)) return ['Crash', `cannot start${where}: ${quote(message)}`];
  const death =
    state?.terminated ?? (reason === 'CrashLoopBackOff' ? lastState?.terminated : undefined);
  if (!death || (death.exitCode === 0 && state?.terminated)) return undefined;
  if (death.reason === 'OOMKilled') return ['OutOfMemory', `ran out of memory${where}`];
  return [
    'Crash',
    `crashed${where}: ${quote(lastWords(death.message) ?? `exit code ${death.exitCode}`)}`,
  ];
}

/** The server's `CRITICAL` line says why it died; a stack trace may follow it. */
function lastWords(log = ''): string | undefined {
  const lines = log.split('\n').filter((line) => line.trim() !== '');
  const critical = lines.findLast((line) => line.includes('CRITICAL'));
  return critical?.slice(critical.indexOf('CRITICAL')) ?? lines.at(-1);
}

function quote(words = 'no reason given'): string {
  return words.trim().slice(0, MAX_QUOTE_LENGTH);
}
