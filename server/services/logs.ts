import type { Readable } from 'node:stream';
import { isApiError, type LogOptions } from '@/clients/kubernetes';
import { oneOf } from '@/model/findings';
import { containers } from '@/model/names';
import type { Cluster } from '@/operator/store';
import { READ_LOGS } from '../auth/rights';
import { invalid, Refusal } from '../rest/refusal';
import type { SignedInCall } from '../rest/route';

const DEFAULT_TAIL_LINES = 1000;
const RECHECK_MS = 10_000;

export async function openLogs(
  { caller, services, request, params, query }: SignedInCall<{ pod: string }, LogOptions>,
  cluster: Cluster,
): Promise<ReadableStream<Uint8Array>> {
  const pod = services.store.podsOf(cluster).find(({ metadata }) => metadata.name === params.pod);
  if (!pod) throw new Refusal('not-found', `${cluster.metadata.name} has no pod ${params.pod}.`);

  const { container = containers.server, tailLines = DEFAULT_TAIL_LINES } = query;
  const all = [...(pod.spec?.containers ?? []), ...(pod.spec?.initContainers ?? [])];
  const names = all.map(({ name }) => name);
  if (!names.includes(container)) {
    throw invalid([{ path: 'container', message: `Must be ${oneOf(names)}.` }]);
  }
  if (!pod.spec?.nodeName) {
    throw new Refusal('logs-unavailable', `${params.pod} is on no Kubernetes node yet.`);
  }

  const options = { ...query, container, tailLines, signal: request.signal };
  const logs = await caller.kube.logs(pod.metadata, options).catch((error: unknown) => {
    // 400 is a container that has not run; 500 is a kubelet that the API server cannot reach.
    throw isApiError(error, 400, 500) ? new Refusal('logs-unavailable', error.message) : error;
  });
  // Kubernetes checks the right only when the stream opens.
  const recheck = setInterval(() => {
    caller.require(READ_LOGS, pod.metadata).catch(() => logs.destroy());
  }, RECHECK_MS);
  logs.once('close', () => clearInterval(recheck));
  logs.once(
    'close',
    services.signOuts.watch(request, () => logs.destroy()),
  );
  return untilBroken(logs);
}

/** A log that breaks off, because its pod or its reader went away, has simply ended. */
function untilBroken(logs: Readable): ReadableStream<Uint8Array> {
  const chunks: AsyncIterator<Uint8Array, undefined> = logs[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(stream) {
      const { value } = await chunks.next().catch(() => ({ value: undefined }));
      if (value) stream.enqueue(value);
      else stream.close();
    },
    cancel: () => void logs.destroy(),
  });
}
