import { join } from 'node:path';
import { kinds, KubeClient } from '@/clients/kubernetes';
import { collectionPath } from '@/clients/kubernetes/kinds';
import { ControlClient } from '@/sandbox/control/client';
import type { FaultKind } from '@/sandbox/control/faults';
import type { Pace } from '@/sandbox/pace';
import { ClusterHandle } from './cluster-handle';
import { kubectlPath, runProgram } from './programs';
import { waitFor } from './wait';

/** What a finished test must not leave. Deleting its Kubernetes namespace costs as much as the test. */
const BUSY_KINDS = [
  kinds.cluster,
  kinds.template,
  kinds.statefulSet,
  kinds.pod,
  kinds.service,
  kinds.persistentVolumeClaim,
];

export type Workspace = Awaited<ReturnType<typeof openWorkspace>>;

/** A new Kubernetes namespace on the sandbox in `folder`, and the ways to act in it. Needs no vitest. */
export async function openWorkspace(folder: string) {
  const kubeconfig = join(folder, 'kubeconfig');
  const kube = KubeClient.connect({ kubeconfig });
  const control = new ControlClient(folder);
  const created = await kube.create(kinds.namespace, { metadata: { generateName: 'test-' } });
  const namespace = created.metadata.name;
  await waitFor('the default ServiceAccount, without which no pod is admitted', () =>
    kube.get(kinds.serviceAccount, { namespace, name: 'default' }),
  );

  const cluster = (name = 'db') => new ClusterHandle(kube, control, namespace, name);

  async function create(manifest) {
    await kube.create(kinds.cluster, {
      ...manifest,
      metadata: { ...manifest.metadata, namespace },
    });
    return cluster(manifest.metadata.name);
  }

  return {
    namespace,
    kubeconfig,
    kube,
    control,
    cluster,
    create,
    /** Creates a cluster and waits until it is Completed. */
    async launch(manifest) {
      const handle = await create(manifest);
      await handle.completed();
      return handle;
    },
    kubectl: (args: string[], input = '') =>
      runProgram(
        kubectlPath(),
        [
          '--kubeconfig',
          kubeconfig,
          '--cache-dir',
          join(folder, 'kubectl'),
          '-n',
          namespace,
          ...args,
        ],
        { input },
      ),
    fault: (kind: FaultKind, fields = {}) => control.inject({ kind, namespace, ...fields }),
    heal: (filter = {}) => control.heal({ namespace, ...filter }),
    pace: (pace: Partial<Pace>) => control.setPace(pace, namespace),
    async close() {
      await control.heal({ namespace });
      for (const kind of BUSY_KINDS) {
        await kube.transport.json({ method: 'DELETE', path: collectionPath(kind, namespace) });
      }
      kube.close();
    },
  };
}
